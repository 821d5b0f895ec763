import type { NodeKind } from '../../engine/program/index.ts'
import { findWord } from '../../engine/format/index.ts'
import { quote } from '../../engine/base/index.ts'
import type { Job } from '../job.ts'
import { Spelled } from '../own/literals.ts'
import type { Given } from '../own/own-node.ts'
import type { NodeSketch } from '../sketch.ts'
import { categoryOf, nameOf, propertiesOf, type Block } from './blocks.ts'
import { BUILT_INS, type Branch, type Rule } from './built-ins.ts'
import type { Field } from '../field.ts'

const KINDS: readonly NodeKind[] = ['action', 'condition', 'decorator', 'composite']

const propertyId = (name: string, property: string): string => JSON.stringify([name, property])

/** The kinds of node that a project has: behavior3's, and its own. */
export class Palette {
  private readonly declared = new Map<string, string>()
  /** The properties that are a number or a boolean somewhere, so that text such as "5" is meant as one. */
  private readonly typed = new Set<string>()
  /** Those that are somewhere text which spells neither. */
  private readonly worded = new Set<string>()
  private readonly mentioned = new Set<string>()

  constructor(
    declarations: readonly Field[],
    blocks: readonly Block[],
    private readonly job: Job,
  ) {
    for (const { name, properties } of blocks) this.noteTypes(name, properties)
    for (const declaration of declarations) this.declare(declaration)
  }

  isDeclared(name: string): boolean {
    return this.declared.has(name)
  }

  /** A project's own node hides behavior3's of that name. One with the wrong shape for behavior3's must be such. */
  ruleFor({ name, category, children }: Block): Rule | undefined {
    const rule = this.isDeclared(name) ? undefined : BUILT_INS.get(name)
    if (!rule || (findWord(category, KINDS) ?? rule.kind) !== rule.kind) return undefined
    return rule.kind === 'action' && children.length > 0 ? undefined : rule
  }

  given({ name, properties }: Block): Given {
    return Array.from(properties, ([property, field]) => {
      if (typeof field.value === 'string' && /\{\{\s*\w+\s*\}\}/.test(field.value))
        this.job.warnings.add(field, `${quote(field.value)} stays text. To read a key, give the param that key.`)
      const literal = this.literal(name, field)
      if (literal instanceof Spelled && !this.typed.has(propertyId(name, property)))
        this.warnOnce(
          field,
          `${quote(property)} of ${quote(name)} is always in quotes, but becomes a ${typeof literal.value}.`,
        )
      return [property, literal] as const
    })
  }

  ownBranch(block: Block, children: readonly NodeSketch[]): Branch {
    const { name, place } = block
    const own = this.job.own(name)
    const category = this.declared.get(name) || block.category
    const kind = findWord(category, KINDS)
    if (kind) own.declare(kind)
    else if (category)
      this.warnOnce(
        place,
        `${quote(name)} has the unknown category ${quote(category)}, so its children decide its kind.`,
      )
    else if (place.get('children').isGiven && children.length > 0) own.declare('composite')
    const namesake = findWord(name, [...BUILT_INS.keys()])
    if (namesake)
      this.warnOnce(place, `${quote(name)} is taken for a node of your own, not for behavior3's ${namesake}.`)
    return { sketch: own.node(this.given(block), children, place), canRun: kind !== 'condition' }
  }

  private warnOnce(place: Field, message: string): void {
    if (!this.mentioned.has(message)) this.job.warnings.add(place, message)
    this.mentioned.add(message)
  }

  private literal(name: string, { name: property, value }: Field): unknown {
    const id = propertyId(name, property)
    return typeof value === 'string' && (this.typed.has(id) || !this.worded.has(id)) ? new Spelled(value) : value
  }

  private noteTypes(name: string, properties: Block['properties']): void {
    for (const [property, { value }] of properties) {
      const meant = typeof value === 'string' ? new Spelled(value).value : value
      if (typeof value === 'number' || typeof value === 'boolean') this.typed.add(propertyId(name, property))
      else if (typeof meant === 'string' || typeof meant === 'object') this.worded.add(propertyId(name, property))
    }
  }

  private declare(declaration: Field): void {
    const [name, category] = [nameOf(declaration), categoryOf(declaration)]
    const properties = propertiesOf(declaration, this.job.warnings)
    const rule = BUILT_INS.get(name)
    // Some editors list the trees and behavior3's nodes as well.
    const isStandard = rule?.kind === category && [...properties.keys()].join() === (rule.property ?? '')
    if (category === 'tree' || isStandard) return
    this.declared.set(name, category)
    const own = this.job.own(name)
    own.description = declaration.get('description').text() || own.description
    this.noteTypes(name, properties)
    for (const [property, field] of properties) {
      const literal = this.literal(name, field)
      const param = own.param(property)
      // Text where the trees have numbers is a hint for people, which must not make those numbers text.
      const isHint = literal instanceof Spelled && typeof literal.value === 'string'
      if (isHint) param.description = literal.text
      else if (literal !== '') param.setDefault(literal)
    }
  }
}
