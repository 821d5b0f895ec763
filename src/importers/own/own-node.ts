import type { NodeKind, Params } from '../../engine/program/index.ts'
import { quote } from '../../engine/base/index.ts'
import type { Warnings } from '../findings.ts'
import { KeySketch, type NodeSketch, type Place } from '../sketch.ts'
import { Spelled } from './literals.ts'
import { OwnParam } from './own-param.ts'
import type { StubBody } from './stubs.ts'

/** Each value is a literal, a `Spelled` or a `KeySketch`. */
export type Given = Iterable<readonly [param: string, value: unknown]>

/** A node that the user is to write. Its kind and params come from what the files declare, and from how they use it. */
export class OwnNode {
  description?: string
  /** In place of the usual one for its kind. */
  stub?: StubBody
  /** An expression names it. */
  isCalled = false
  private readonly kinds = new Set<NodeKind>()
  private readonly params = new Map<string, OwnParam>()
  private readonly childCounts = new Set<number>()
  private useCount = 0

  constructor(
    readonly name: string,
    private readonly warnings: Warnings,
  ) {}

  get isUsed(): boolean {
    return this.useCount > 0
  }

  /** The kind that can serve all its uses, and of those the one that the files name. */
  get kind(): NodeKind {
    const { kinds, childCounts } = this
    if ([...childCounts].some((count) => count > 0))
      return childCounts.size === 1 && childCounts.has(1) && !kinds.has('composite') ? 'decorator' : 'composite'
    if (this.isCalled) return 'condition'
    if (kinds.has('composite') || kinds.has('decorator')) return 'composite'
    return kinds.size === 1 ? [...kinds][0] : 'action'
  }

  /** Records what a file says that it is. */
  declare(kind: NodeKind): this {
    this.kinds.add(kind)
    return this
  }

  param(name: string): OwnParam {
    if (!this.params.has(name)) this.params.set(name, new OwnParam(name))
    return this.params.get(name)!
  }

  /** Only once all the files are read. */
  declaredParams(): Params {
    return Object.fromEntries(Array.from(this.params, ([name, param]) => [name, param.declaration(this.useCount)]))
  }

  /** A use as a node of a tree. */
  node(given: Given, children: readonly NodeSketch[], place: Place): NodeSketch {
    this.childCounts.add(children.length)
    const taken = this.take(given, place)
    const params = (): Record<string, unknown> =>
      Object.fromEntries(
        taken.map(([first, value]) => {
          const param = value instanceof KeySketch || first.fits(value) ? first : this.spare(first, value, place)
          return [param.name, param.written(value, place, this.warnings)]
        }),
      )
    return { type: this.name, isOwn: true, params, children, place }
  }

  /**
   * A use as a condition in an expression. The name and any keys must be identifiers, the literals scalars, and the
   * params in the same order in all uses. The text is ready once all the files are read.
   */
  call(given: Given, place: Place): () => string {
    this.isCalled = true
    const taken = this.take(given, place)
    const argument = ([param, value]: [OwnParam, unknown]): string =>
      value instanceof KeySketch ? value.name : JSON.stringify(param.written(value, place, this.warnings))
    return () => `${this.name}(${taken.map(argument).join(', ')})`
  }

  private take(given: Given, place: Place): [OwnParam, unknown][] {
    this.useCount++
    return Array.from(given, ([name, value]) => {
      const param = this.param(name)
      return [param.accept(value) ? param : this.spare(param, value, place), value]
    })
  }

  /** A param has one type, so a value that cannot have it goes to a param beside it. */
  private spare(first: OwnParam, value: unknown, place: Place): OwnParam {
    const isKey = value instanceof KeySketch
    const spare = this.param(`${first.name}_${isKey ? value.cell.type : 'text'}`)
    spare.isWritten = first.isWritten
    if (!isKey) spare.cell.require('string')
    spare.accept(value)
    const what = isKey ? `the key ${quote(value.name)}` : quote(value instanceof Spelled ? value.text : value)
    this.warnings.add(
      place,
      `${quote(first.name)} has another type elsewhere, so ${what} goes to ${quote(spare.name)}.`,
    )
    return spare
  }
}
