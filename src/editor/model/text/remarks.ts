/**
 * What a file says about a node or a key that plain data cannot hold. The node or key carries it through every edit,
 * for when it is saved into a text that has no place for it yet: another tree's, or a version that lacks it.
 */
export interface Remarks {
  /** Its id or name in the file that it was read from. None if it was pasted. */
  name: string | undefined
  comments: readonly string[]
  /** Numbers that a float does not hold exactly, by the JSON of their paths within it. */
  spellings: ReadonlyMap<string, string>
}

// A symbol, so that a spread copies it and neither JSON nor `isEqual` sees it.
const REMARKS = Symbol('remarks')

export const remarksOf = (part: unknown): Remarks | undefined => (part as { [REMARKS]?: Remarks } | null)?.[REMARKS]

export function withRemarks<Part extends object>(part: Part, remarks: Remarks | undefined): Part {
  if (remarks && remarks.comments.length + remarks.spellings.size > 0) return { ...part, [REMARKS]: remarks }
  if (!remarksOf(part)) return part
  const bare = { ...part }
  Reflect.deleteProperty(bare, REMARKS)
  return bare
}

/** For a node or a key in a new home, where whatever has had its name is another. */
export function asNewcomer<Part extends object>(part: Part): Part {
  const remarks = remarksOf(part)
  return withRemarks(part, remarks && { ...remarks, name: undefined })
}
