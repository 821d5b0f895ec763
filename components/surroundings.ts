import { isRecord } from '../src/engine/base/index.ts'
import { PART, type Included } from '../src/engine/state/index.ts'
import type { NavigationStore } from '../src/navigation/crowd/store.ts'

const isOurs = (value: unknown): value is object => PART in Object(value)

/** All that `include` names, at any depth. A set visits what is added to it meanwhile, and nothing twice. */
function contentsOf(include: unknown): Set<unknown> {
  const contents = new Set([include])
  for (const each of contents) {
    if (isRecord(each) && !ArrayBuffer.isView(each) && !isOurs(each))
      for (const value of Object.values(each)) contents.add(value)
  }
  return contents
}

/** The world's navigation, its perception and the positions that they use, as far as `include` lacks them. */
export function surroundingsOutside(include: unknown, world: { navigation?: unknown; perception?: unknown }): Included {
  const { navigation, perception } = world
  if (!isOurs(navigation)) return {}
  const parts: [string, object][] = [['navigation', navigation]]
  if (isOurs(perception)) parts.push(['perception', perception])
  for (const [axis, values] of Object.entries((navigation as NavigationStore).gamePosition))
    if (values) parts.push([`position.${axis}`, values])
  const included = contentsOf(include)
  return Object.fromEntries(parts.flatMap(([name, part]) => (included.has(part) ? [] : [[`(${name})`, part]])))
}
