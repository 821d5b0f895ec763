import type { NodeRef } from '../../../debug/reports.ts'

/** Ids and names may be any text, so no separator would do. */
export const keyOf = ({ tree, node }: NodeRef): string => JSON.stringify([tree, node])
