import { quote } from '../../../engine/base/index.ts'
import { choices, type Fields } from './fields.ts'
import { FLOOR_NAME, WALL_NAME } from '../../mesh/areas.ts'

const WALL_WORD = '(wall|solid|collision|collider|obstacle)s?'
const IS_WALL = new RegExp(`^${WALL_WORD}$`, 'i')
/** Matches any name that contains such a word. Those are ambiguous: "stone_wall" is a wall, and "non_solid" is not. */
const MAY_BE_WALL = new RegExp(WALL_WORD, 'i')

export const isWallName = (name: unknown): boolean => typeof name === 'string' && IS_WALL.test(name)

interface Value {
  number: number
  /** Empty if it has none. */
  name: string
  group: unknown
}

/** Undefined if the names leave a doubt. */
function likelyWalls(values: readonly Value[]): Value[] | undefined {
  if (values.length === 1 && !values[0].name) return [...values]
  const walls = values.filter(({ name, group }) => isWallName(name) || isWallName(group))
  const isClear = (value: Value): boolean => walls.includes(value) || (!!value.name && !MAY_BE_WALL.test(value.name))
  return walls.length > 0 && values.every(isClear) ? walls : undefined
}

/** The area of each value that an IntGrid layer can hold. */
export function areasOfValues(layer: Fields, given: readonly (number | string)[] | undefined): Map<number, string> {
  const groups = layer.parts('intGridValuesGroups', 'group', [])
  const painted = layer.parts('intGridValues', 'value').map((value) => ({
    number: value.size('value'),
    name: value.text('identifier', ''),
    group: groups.find(({ json }) => json.uid === value.json.groupUid)?.json.identifier,
  }))
  const values: Value[] = [{ number: 0, name: '', group: undefined }, ...painted]
  const listed = `${choices(painted.map(({ number, name }) => name || number))}, and 0 for an empty cell`

  if (given !== undefined && !Array.isArray(given))
    throw new TypeError(`The option "walls" must be a list of values, not ${quote(given)}.`)
  const walls =
    given?.flatMap((wanted) => {
      const found = values.filter(({ number, name }) => number === wanted || (name && name === wanted))
      return found.length > 0 ? found : layer.refuse(`has no value ${quote(wanted)}. It has ${listed}`)
    }) ??
    likelyWalls(painted) ??
    layer.refuse(`does not make clear which values are solid. List them in the option "walls". It has ${listed}`)

  const openName = ({ number, name }: Value): string =>
    number === 0 ? FLOOR_NAME : name && name !== WALL_NAME ? name : String(number)
  return new Map(values.map((value) => [value.number, walls.includes(value) ? WALL_NAME : openName(value)]))
}
