import type { Node as SyntaxNode } from 'jsonc-parser'
import type { Path } from '../base/document.ts'
import { TreeError } from '../base/problem.ts'
import type { Source } from './source.ts'

const significantDigits = (spelling: string): string =>
  spelling
    .replace(/e.*|\D/gi, '')
    .replace(/^0+/, '')
    .replace(/(?<!0)0+$/, '')

const isWithin = (inner: SyntaxNode, { offset, length }: SyntaxNode): boolean =>
  inner.offset >= offset && inner.offset < offset + length

/**
 * How a file spelt the numbers that a 64-bit float does not hold, such as another tool's long ids. Neighbouring ids are
 * one float, so each is found by its place.
 */
export class Spellings {
  private readonly inexact = new Map<number, SyntaxNode[]>()
  private nodeIndices: Map<string, number> | undefined

  constructor(private readonly source: Source) {
    this.gather(source.syntax!)
  }

  /** `path` begins at the node, if that is given by the id that it had in the file. */
  find(value: number, path: Path, node?: string): string | undefined {
    const literals = this.inexact.get(value)
    if (!literals) return undefined
    const place = this.source.syntaxAt(node === undefined ? path : ['nodes', this.indexOf(node), ...path])!
    if (place.value === value) return this.isInexact(place) ? this.textOf(place) : undefined
    return Math.abs(value) > Number.MAX_SAFE_INTEGER ? this.nearest(literals, place) : undefined
  }

  /** For an id that an edit or a former param has moved. */
  private nearest(literals: readonly SyntaxNode[], around: SyntaxNode): string {
    const near = literals.filter((literal) => isWithin(literal, around))
    if (near.length === 0) return this.nearest(literals, around.parent!)
    const [first, second] = new Set(near.map((literal) => this.textOf(literal)))
    if (second === undefined) return first
    const message = `${first} and ${second} are too long for JavaScript to tell apart, and one has been moved. Put them in quotes.`
    const { source } = this
    throw new TreeError([{ severity: 'error', message, file: source.fileName, ...source.positionAt(near[0].offset) }])
  }

  private gather(syntax: SyntaxNode): void {
    for (const child of syntax.children ?? []) this.gather(child)
    if (syntax.type !== 'number' || !this.isInexact(syntax)) return
    const value = syntax.value as number
    if (!this.inexact.has(value)) this.inexact.set(value, [])
    this.inexact.get(value)!.push(syntax)
  }

  private isInexact(literal: SyntaxNode): boolean {
    const value = literal.value as number
    return (
      Math.abs(value) > Number.MAX_SAFE_INTEGER ||
      significantDigits(this.textOf(literal)) !== significantDigits(String(value))
    )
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

  private textOf({ offset, length }: SyntaxNode): string {
    return this.source.text.slice(offset, offset + length)
  }
}
