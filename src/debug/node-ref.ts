import { quote } from '../engine/base/index.ts'
import type { NodeRef } from './reports.ts'

/** For maps and comparisons. Ids and names may be any text, so no separator would do. */
export const nameOfRef = ({ tree, node }: NodeRef): string => JSON.stringify([tree, node])

export function checkRef(ref: NodeRef): void {
  if (typeof ref?.tree === 'string' && typeof ref.node === 'string') return
  throw new TypeError(`A node is named by { tree, node }: its tree's name and its id. This is ${quote(ref)}.`)
}
