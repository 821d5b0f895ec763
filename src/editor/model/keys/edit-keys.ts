import type { Draft } from 'immer'
import { quote } from '../../../engine/base/index.ts'
import type { Document, DocumentNode, KeyDeclaration } from '../../../engine/index.ts'
import { fieldOf, withField, withRenamedField } from '../records.ts'
import { Refusal } from '../refusal.ts'
import { nodesMapping, scopeOf, subtreeBringing, treesSharing } from './across-trees.ts'
import { isExpressionName } from './expression-keys.ts'
import { mapKeys } from './key-uses.ts'
import type { NodeTypes } from '../node-types.ts'

// In all of these, `documents` holds `document` itself.

const declares = (document: Document, name: string): boolean => Object.hasOwn(document.blackboard ?? {}, name)

/** Why a new key cannot have this name. A file may use any, but the editor gives only those that expressions can. */
export function faultOfKeyName(name: string, document: Document): string | undefined {
  if (name === '') return 'A key needs a name.'
  if (declares(document, name)) return `There is a key named ${quote(name)} already.`
  if (isExpressionName(name)) return undefined
  return isExpressionName(`_${name}`) && !/^\d/.test(name)
    ? `${quote(name)} has a meaning of its own in expressions.`
    : `Expressions could not use ${quote(name)}. Begin with a letter, and use only letters, digits and _.`
}

/** Why a key cannot take this name without changing what some tree does. */
export function faultOfRenaming(
  from: string,
  to: string,
  document: Document,
  documents: readonly Document[],
  types: NodeTypes,
): string | undefined {
  if (!declares(document, from)) return `There is no key named ${quote(from)}.`
  if (to === from) return undefined
  const fault = faultOfKeyName(to, document)
  if (fault) return fault

  const sharing = treesSharing(from, document, documents)
  const isWorldWide = scopeOf(fieldOf(document.blackboard, from)) !== 'agent'
  const wouldMeet = (other: Document): boolean =>
    sharing.includes(other) ||
    scopeOf(fieldOf(other.blackboard, to)) !== 'agent' ||
    subtreeBringing(from, other, documents, types) !== undefined
  const rival = isWorldWide
    ? documents.find((other) => declares(other, to) && wouldMeet(other))
    : subtreeBringing(to, document, documents, types)
  if (rival) return `The tree ${quote(rival.name)} has a key named ${quote(to)}, which would clash with this one.`

  const mappings = sharing.flatMap(({ name }) => nodesMapping(from, name, documents, types))
  if (to === 'tree' && mappings.length > 0) return 'A subtree node cannot map a key that is named "tree".'
  const taken = sharing
    .flatMap(({ name }) => nodesMapping(to, name, documents, types))
    .map((place) => `The node ${quote(place.node.id)} in ${quote(place.document.name)} already sets ${quote(to)}.`)
  return taken.at(0)
}

/** Renames a key and its uses in every tree that shares it, and in the subtree nodes that map it. */
export function renameKey(
  from: string,
  to: string,
  document: Draft<Document>,
  documents: readonly Draft<Document>[],
  types: NodeTypes,
): void {
  const fault = faultOfRenaming(from, to, document, documents, types)
  if (fault) throw new Refusal(fault)
  if (to === from) return
  for (const tree of treesSharing(from, document, documents)) {
    tree.blackboard = withRenamedField(tree.blackboard, from, to)
    for (const node of tree.nodes) {
      const params = mapKeys(node, types, (name) => (name === from ? to : name))
      if (params !== node.params) node.params = params
    }
    for (const { node } of nodesMapping(from, tree.name, documents, types))
      node.params = withRenamedField(node.params, from, to)
  }
}

export function declareKey(name: string, key: KeyDeclaration, document: Document): void {
  document.blackboard = withField(document.blackboard, name, key)
}

/** An undefined value removes the param. */
export function setParam(node: DocumentNode, name: string, value: unknown): void {
  node.params = withField(node.params, name, value)
  if (Object.keys(node.params).length === 0) delete node.params
}

/** Its uses stay, and show as problems. What other trees mapped to it goes, since that can no longer mean anything. */
export function deleteKey(
  name: string,
  document: Draft<Document>,
  documents: readonly Draft<Document>[],
  types: NodeTypes,
): void {
  document.blackboard = withField(document.blackboard, name, undefined)
  if (Object.keys(document.blackboard).length === 0) delete document.blackboard
  for (const { node } of nodesMapping(name, document.name, documents, types)) setParam(node, name, undefined)
}

/** The name itself if it is free, and else with the first number that makes it so. */
export function freeKeyName(wanted: string, document: Document): string {
  let name = wanted
  for (let count = 2; declares(document, name); count++) name = `${wanted}${count}`
  return name
}
