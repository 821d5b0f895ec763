import type { Param } from '../../engine/program/index.ts'
import { quote } from '../../engine/base/index.ts'
import type { Warnings } from '../findings.ts'
import { KeySketch, type Place } from '../sketch.ts'
import { isNumeric, TypeCell } from '../type-cell.ts'
import { isFraction, PARAM_TYPES, paramFor, scalarTypeOf, Spelled } from './literals.ts'

const valueOf = (literal: unknown): unknown => (literal instanceof Spelled ? literal.value : literal)

/** One param of a node that the user is to write, with all that the files give it. */
export class OwnParam {
  readonly cell = new TypeCell()
  description?: string
  /** The node stores its result in the key that this names. */
  isWritten = false
  private readonly literals: unknown[] = []
  private keyCount = 0
  private fallback: unknown
  private settled: Param | undefined

  constructor(readonly name: string) {}

  /** A literal, or a `Spelled`. */
  setDefault(literal: unknown): void {
    this.fallback = literal
    this.suggestFrom(literal)
  }

  /** Takes a literal, a `Spelled` or a `KeySketch`. False if the key must have another type than this param. */
  accept(given: unknown): boolean {
    if (given instanceof KeySketch) {
      const readsWholeNumber = !this.isWritten && this.cell.type === 'f64' && given.cell.type === 'i32'
      if (!this.cell.join(given.cell) && !(readsWholeNumber && this.cell.require('f64'))) return false
      this.keyCount++
    } else if (given !== null) {
      this.literals.push(given)
      this.suggestFrom(given)
    }
    return true
  }

  /** Only once all the files are read, as is all that follows. */
  declaration(useCount: number): Param {
    const param = this.param
    const hasDefault = this.fallback !== undefined && this.fits(this.fallback) && param.type !== 'record'
    const isWritten = this.isWritten && this.literals.length === 0
    const givenCount = this.literals.filter((literal) => this.fits(literal)).length + this.keyCount
    const isOptional = givenCount < useCount || useCount === 0
    return {
      ...param,
      ...(isWritten && { write: true }),
      ...(hasDefault && !isWritten ? { default: this.convert(this.fallback) } : isOptional && { optional: true }),
      ...(this.description && { description: this.description }),
    } as Param
  }

  fits(literal: unknown): boolean {
    const { type } = this.param
    if (type === 'string' || literal === null) return true
    const found = scalarTypeOf(valueOf(literal))
    return found
      ? found === this.cell.type || (isNumeric(found) && isNumeric(this.cell.type))
      : type === 'list' || type === 'record'
  }

  /** What the tree file says for something that this param accepted. */
  written(given: unknown, place: Place, warnings: Warnings): unknown {
    if (given instanceof KeySketch) return { key: given.name }
    const value = this.convert(given)
    if (value !== given && !(given instanceof Spelled))
      warnings.add(
        place,
        `No one type fits all that ${quote(this.name)} is given, so here it gets the text ${quote(value)}.`,
      )
    return value
  }

  private convert(literal: unknown): unknown {
    if (this.param.type !== 'string' || literal === null || typeof literal === 'string') return valueOf(literal)
    return literal instanceof Spelled ? literal.text : JSON.stringify(literal)
  }

  private suggestFrom(literal: unknown): void {
    const value = valueOf(literal)
    const type = scalarTypeOf(value) ?? 'string'
    // A whole number leaves open whether the param takes fractions.
    if (!(Number.isInteger(value) && this.cell.type === 'i32')) this.cell.suggest(type)
  }

  private get param(): Param {
    return (this.settled ??= this.settle())
  }

  private settle(): Param {
    const values = [...this.literals, ...(this.fallback == null ? [] : [this.fallback])].map(valueOf)
    const isStructured = this.keyCount === 0 && values.length > 0 && !values.some(scalarTypeOf)
    if (isStructured) return paramFor(values) ?? { type: 'string' }
    return { type: this.cell.type === 'i32' && values.some(isFraction) ? 'number' : PARAM_TYPES[this.cell.type] }
  }
}
