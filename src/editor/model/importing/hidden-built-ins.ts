import { quote } from '../../../engine/base/index.ts'
import type { Document, Problem } from '../../../engine/index.ts'

const typesIn = (documents: readonly Document[], isOwn: boolean): Set<string> =>
  new Set(documents.flatMap(({ nodes }) => nodes.flatMap(({ type, own = false }) => (own === isOwn ? type : []))))

/** An import keeps its own trees clear of this, but knows nothing of those that are here. */
export function hiddenBuiltIns(present: readonly Document[], arriving: readonly Document[]): Problem[] {
  const warn = (hiders: readonly Document[], users: readonly Document[]): Problem[] =>
    [...typesIn(hiders, true)].flatMap((type) => {
      const user = users.find((each) => typesIn([each], false).has(type))
      if (!user) return []
      const message = `Your node ${quote(type)} would also replace the built-in one of that name, which the tree ${quote(user.name)} uses. Rename yours.`
      return { severity: 'warning', message }
    })
  return [...warn(arriving, present), ...warn(present, arriving)]
}
