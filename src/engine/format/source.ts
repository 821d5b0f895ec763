import { parseTree as parseSyntax } from 'jsonc-parser'
import type { Path } from '../base/document.ts'
import { memberOf, type Syntax } from './syntax.ts'

export interface Position {
  line: number
  column: number
}

/** The text that a document came from. Positions are worked out only when a problem needs one. */
export class Source {
  private parsed: Syntax | undefined
  private lineStarts: number[] | undefined

  constructor(
    readonly text: string,
    readonly fileName: string | undefined,
    /** From a path in the document to the one in the text, which differs if the document was migrated. */
    readonly locate: (path: Path) => Path = (path) => path,
  ) {}

  /** The same text, as the source of what a migration made of its document. */
  after(locate: (path: Path) => Path): Source {
    return new Source(this.text, this.fileName, (path) => this.locate(locate(path)))
  }

  positionAt(offset: number): Position {
    const starts = (this.lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ])
    let low = 0
    let high = starts.length
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (starts[middle] <= offset) low = middle
      else high = middle
    }
    return { line: low + 1, column: offset - starts[low] + 1 }
  }

  get syntax(): Syntax | undefined {
    return (this.parsed ??= parseSyntax(this.text, [], { allowTrailingComma: true }))
  }

  /** Where a value stands or, if it is missing, the nearest thing around it. */
  syntaxAt(path: Path): Syntax | undefined {
    let found = this.syntax
    for (const part of this.locate(path)) {
      const inner = found && memberOf(found, part)
      if (!inner) break
      found = inner
    }
    return found
  }

  positionOf(path: Path): Position {
    return this.positionAt(this.syntaxAt(path)?.offset ?? 0)
  }
}
