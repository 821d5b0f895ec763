import type { Path } from '../base/document.ts'
import { TreeError } from '../base/problem.ts'
import type { Source } from './source.ts'
import { isInexact, textOf, type Syntax } from './syntax.ts'

const isWithin = (inner: Syntax, { offset, length }: Syntax): boolean =>
  inner.offset >= offset && inner.offset < offset + length

/**
 * How a file spelt the numbers that a 64-bit float does not hold, such as another tool's long ids. Neighbouring ids are
 * one float, so each is found by its place.
 */
export class Spellings {
  private readonly inexact = new Map<number, Syntax[]>()
  private nodeIndices: Map<string, number> | undefined

  constructor(private readonly source: Source) {
    this.gather(source.syntax!)
  }

  /** Nodes may have changed places, so a path into one comes with the id that it had in the file. */
  find(value: number, path: Path, node?: string): string | undefined {
    const literals = this.inexact.get(value)
    if (!literals) return undefined
    const place = this.source.syntaxAt(node === undefined ? path : ['nodes', this.indexOf(node), ...path.slice(2)])!
    if (place.value === value) return isInexact(this.source.text, place) ? textOf(this.source.text, place) : undefined
    return Math.abs(value) > Number.MAX_SAFE_INTEGER ? this.nearest(literals, place) : undefined
  }

  /** For an id that an edit or a former param has moved. */
  private nearest(literals: readonly Syntax[], around: Syntax): string {
    const near = literals.filter((literal) => isWithin(literal, around))
    if (near.length === 0) return this.nearest(literals, around.parent!)
    const [first, second] = new Set(near.map((literal) => textOf(this.source.text, literal)))
    if (second === undefined) return first
    const message = `${first} and ${second} are too long for JavaScript to tell apart, and one has been moved. Put them in quotes.`
    const { source } = this
    throw new TreeError([{ severity: 'error', message, file: source.fileName, ...source.positionAt(near[0].offset) }])
  }

  private gather(syntax: Syntax): void {
    for (const child of syntax.children ?? []) this.gather(child)
    if (!isInexact(this.source.text, syntax)) return
    const value = syntax.value as number
    if (!this.inexact.has(value)) this.inexact.set(value, [])
    this.inexact.get(value)!.push(syntax)
  }

  private indexOf(id: string): number {
    const { source } = this
    this.nodeIndices ??= new Map(
      source
        .syntaxAt(['nodes'])!
        .children?.map((_, index) => [String(source.syntaxAt(['nodes', index, 'id'])!.value), index]),
    )
    return this.nodeIndices.get(id) ?? -1
  }
}
