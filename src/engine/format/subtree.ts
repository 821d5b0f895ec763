import type { Document, DocumentNode } from '../base/document.ts'
import { findWord } from './scalars.ts'

/** The compiler inlines these itself, so they need no definition. */
export const SUBTREE = 'subtree'

/** For tools that do not have the game's nodes. */
export const isSubtreeUse = ({ type, own }: Pick<DocumentNode, 'type' | 'own'>): boolean =>
  !own && findWord(type, [SUBTREE]) !== undefined

/** The names of the subtrees that a document uses directly. */
export const treesUsedBy = ({ nodes }: Document): string[] =>
  nodes.filter(isSubtreeUse).flatMap(({ params }) => (typeof params?.tree === 'string' ? params.tree : []))
