import { isNearMiss } from '../../../../engine/runtime/index.ts'
import { quote } from '../../../../engine/base/index.ts'
import type { Fields } from '../fields.ts'
import { WALL_NAME } from '../../../mesh/areas.ts'

/** What the custom properties of a tile, an object or a layer say. */
export interface Marks {
  isWall?: boolean
  area?: string
}

export const overriding = (first: Marks, second: Marks): Marks => ({
  isWall: first.isWall ?? second.isWall,
  area: first.area ?? second.area,
})

// People often leave a new property as text, or make it a number.
const TRUTHS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
])

const folded = (text: string): string => text.trim().toLowerCase()
const truthOf = (value: unknown): boolean | undefined =>
  typeof value === 'object' ? undefined : TRUTHS.get(folded(String(value as string)))

/** Before Tiled 1.2, properties were an object, not a list. */
const propertiesOf = (holder: Fields): [name: string, value: unknown][] =>
  Array.isArray(holder.json.properties)
    ? holder.parts('properties', 'property').map((property) => [property.text('name'), property.json.value])
    : Object.entries(holder.part('properties').json)

export class MarkReader {
  /** The names of all properties that are true anywhere, for an error to suggest if the wall property is misnamed. */
  readonly trueNames = new Set<string>()
  hasSeenWall = false

  constructor(
    readonly wallProperty: string,
    private readonly areaProperty: string,
  ) {}

  read(holder: Fields): Marks {
    const marks: Marks = {}
    let slip: string | undefined
    for (const [name, value] of propertiesOf(holder)) {
      if (value === '') continue
      if (folded(name) === folded(this.wallProperty)) {
        marks.isWall = truthOf(value) ?? holder.refuse(`needs true or false as ${quote(name)}, not ${quote(value)}`)
      } else if (folded(name) === folded(this.areaProperty)) {
        if (typeof value !== 'string') holder.refuse(`needs an area's name as ${quote(name)}, not ${quote(value)}`)
        marks.area = value.trim() || undefined
      } else if (truthOf(value)) {
        this.trueNames.add(name)
        if (isNearMiss(name, this.wallProperty)) slip = name
      }
    }
    if (slip !== undefined && marks.isWall === undefined) {
      const wanted = quote(this.wallProperty)
      holder.refuse(`has ${quote(slip)}, but not ${wanted}. Rename it, add ${wanted}, or set the option "wallProperty"`)
    }
    this.hasSeenWall ||= marks.isWall === true
    return marks.area === WALL_NAME ? { isWall: true } : marks
  }
}
