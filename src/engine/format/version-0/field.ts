import type { Path } from '../../base/document.ts'
import { isRecord } from '../../base/json.ts'
import type { Reporter } from '../reporter.ts'
import { refuse } from '../scalars.ts'
import { quote } from '../../base/wording.ts'

/** What a part of the file held that version 1 has no place for, by its path within that part. */
export type Leftovers = Map<string, Field>

/** Newtonsoft writes these beside the data. */
const METADATA = ['$type', '$id']

/** A value in a version-0 file, with its place. C# projects spell names in either case, so lookups ignore it. */
export class Field {
  constructor(
    readonly value: unknown,
    /** From the node that it belongs to, or else from the top of the file. */
    readonly path: Path,
    readonly report: Reporter,
    private readonly leftovers: Leftovers,
  ) {}

  get name(): string {
    return String(this.path.at(-1))
  }

  get members(): Field[] {
    return isRecord(this.value) ? Object.keys(this.value).map((name) => this.at(name)) : []
  }

  at(part: string | number): Field {
    const value = Object.hasOwn(Object(this.value) as object, part)
      ? Reflect.get(this.value as object, part)
      : undefined
    return new Field(value, [...this.path, part], this.report.at(part), this.leftovers)
  }

  /** The member of one of these names. If there is none, its value is undefined. */
  find(...names: string[]): Field {
    const [first, second]: (Field | undefined)[] = this.members.filter(({ name }) => isAmong(name, names))
    second?.report.error(`${quote(first!.name)} and ${quote(second.name)} mean the same. Remove one.`)
    return first ?? this.at(names[0])
  }

  othersThan(...taken: Field[]): Field[] {
    return this.members.filter(({ name }) => !taken.some((field) => field.name === name))
  }

  /** The members that are data. */
  entries(): Field[] {
    for (const member of this.members) if (METADATA.includes(member.name)) member.leaveOver()
    return this.members.filter(({ name }) => !METADATA.includes(name))
  }

  /** Newtonsoft wraps a list in an object when it records types or references. */
  get isList(): boolean {
    return Array.isArray(this.value) || Array.isArray(this.at('$values').value)
  }

  items(expected: string): Field[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index))
    if (!this.isList) return refuse(this.value, expected, this.report) ?? []
    const list = this.at('$values')
    for (const other of this.othersThan(list)) other.leaveOver()
    return list.items(expected)
  }

  /** The value without a serializer's wrappers. */
  plain(): unknown {
    if (this.isList) return this.items('a list').map((item) => item.plain())
    return isRecord(this.value)
      ? Object.fromEntries(this.entries().map((each) => [each.name, each.plain()]))
      : this.value
  }

  /** Where the value stands that `plain` has at this path. */
  locate([step, ...rest]: Path): Path {
    if (step === undefined) return this.path
    const holder = this.isList && !Array.isArray(this.value) ? this.at('$values') : undefined
    return holder ? holder.locate([step, ...rest]) : this.at(step).locate(rest)
  }

  leaveOver(): void {
    this.leftovers.set(this.path.join('.'), this)
  }
}

export const isAmong = (name: string, names: readonly string[]): boolean =>
  names.some((each) => each.toLowerCase() === name.toLowerCase())
