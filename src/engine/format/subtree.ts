import type { DocumentNode } from '../base/document.ts'
import { findWord } from './scalars.ts'

/** The compiler inlines these itself, so they need no definition. */
export const SUBTREE = 'subtree'

/** For tools that do not have the game's nodes. */
export const isSubtreeUse = ({ type, own }: Pick<DocumentNode, 'type' | 'own'>): boolean =>
  !own && findWord(type, [SUBTREE]) !== undefined
