import { type Path, isRecord, quote } from '../engine/base/index.ts'
import type { Source } from '../engine/format/index.ts'
import { refuse } from './findings.ts'
import type { Place } from './sketch.ts'

/** A value in a JSON file, which knows where it stands. `null` counts as missing. */
export class Field implements Place {
  private asked: Set<string> | undefined

  constructor(
    readonly value: unknown,
    readonly source: Source,
    readonly at: Path = [],
  ) {}

  get isGiven(): boolean {
    return this.value != null
  }

  get name(): string {
    return String(this.at.at(-1))
  }

  get(name: string): Field {
    const { value } = this
    this.asked ??= new Set()
    this.asked.add(name)
    return this.inner(name, isRecord(value) && Object.hasOwn(value, name) ? value[name] : undefined)
  }

  /** The members that `get` was never asked for. */
  unread(): Field[] {
    return this.members().filter(({ name }) => !this.asked?.has(name))
  }

  /** Of a list alone. A missing one is empty. */
  items(): Field[] {
    return this.isGiven && !Array.isArray(this.value) ? this.refuse('a list') : this.members()
  }

  /** Of a list or an object alike: Lua and PHP write an empty one as the other. */
  members(): Field[] {
    const { value } = this
    if (Array.isArray(value)) return value.map((member, index) => this.inner(index, member))
    if (isRecord(value)) return Object.keys(value).map((name) => this.inner(name, value[name]))
    return this.isGiven ? this.refuse('a list or an object') : []
  }

  /** Ids and titles are often numbers. Empty if it is missing. */
  text(): string {
    const { value } = this
    if (typeof value === 'string' || typeof value === 'number') return String(value)
    return this.isGiven ? this.refuse('text') : ''
  }

  refuse(expected: string): never {
    const what = typeof this.at.at(-1) === 'string' ? quote(this.name) : 'This'
    return refuse(this, `${what} must be ${expected}, ${this.isGiven ? `not ${quote(this.value)}` : 'but is missing'}.`)
  }

  private inner(part: string | number, value: unknown): Field {
    return new Field(value, this.source, [...this.at, part])
  }
}
