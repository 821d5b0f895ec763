import { isRecord, quote } from '../../../engine/base/index.ts'

export type Json = Readonly<Record<string, unknown>>

/** A part of a map's file. It checks each field that is read, and its errors say where the fault is. */
export class Fields {
  readonly json: Json

  /** `place` begins a sentence, as in 'The map'. */
  constructor(
    json: unknown,
    readonly place: string,
  ) {
    if (typeof json === 'string' && json.trimStart().startsWith('<'))
      this.refuse('is XML, which cannot be read. Export it as JSON')
    if (!isRecord(json) || json instanceof Promise || ArrayBuffer.isView(json))
      this.refuse(`must be an object from JSON.parse, not ${typeof json === 'string' ? 'text' : quote(json)}`)
    this.json = json
  }

  refuse(fault: string): never {
    throw new TypeError(`${this.place} ${fault}.`)
  }

  has(name: string): boolean {
    return this.json[name] != null
  }

  number(name: string, fallback?: number): number {
    return this.checked(name, fallback, 'a number', Number.isFinite)
  }

  whole(name: string, fallback?: number): number {
    return this.checked(name, fallback, 'a whole number', Number.isSafeInteger)
  }

  size(name: string, fallback?: number): number {
    const isSize = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) > 0
    return this.checked(name, fallback, 'a whole number above 0', isSize)
  }

  text(name: string, fallback?: string): string {
    return this.checked(name, fallback, 'text', (value) => typeof value === 'string')
  }

  list(name: string, fallback?: readonly unknown[]): readonly unknown[] {
    return this.checked(name, fallback, 'a list', Array.isArray)
  }

  part(name: string): Fields {
    return new Fields(this.json[name] ?? {}, `${this.place}, in ${quote(name)},`)
  }

  /** The entries of a list. Each is called a `kind`, with its name or id if it has one. */
  parts(name: string, kind: string, fallback?: readonly unknown[]): Fields[] {
    return this.list(name, fallback).map((json) => {
      const label = isRecord(json) ? json.name || json.identifier || json.__identifier || json.id : undefined
      const isNamed = typeof label === 'string'
      const called = label == null ? `One ${kind}` : `The ${kind} ${quote(label)}`
      return new Fields(json, isNamed && kind !== 'object' ? called : `${called} of ${this.midSentence}`)
    })
  }

  private get midSentence(): string {
    return this.place[0].toLowerCase() + this.place.slice(1)
  }

  private checked<Value>(
    name: string,
    fallback: Value | undefined,
    kind: string,
    fits: (value: unknown) => boolean,
  ): Value {
    const value = this.json[name] ?? fallback
    if (fits(value)) return value as Value
    return this.refuse(`needs ${kind} as its ${quote(name)}${value === undefined ? '' : `, not ${quote(value)}`}`)
  }
}

const MOST_LISTED = 30

/** Names to choose from, for a message. */
export function choices(names: Iterable<unknown>): string {
  const all = [...new Set(names)]
  const more = all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : ''
  return all.slice(0, MOST_LISTED).map(quote).join(', ') + more || 'none'
}
