import type { Document } from 'hordetree'
import { importChecked, mainOf, outline } from '../../support/imports.ts'

export const tree = (id, body) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`

export const version4 = (body, rest = '') => `<root BTCPP_format="4">${tree('Main', body)}${rest}</root>`

export const version3 = (body, rest = '') => `<root>${tree('Main', body)}${rest}</root>`

export const models = (body) => `<TreeNodesModel>${body}</TreeNodesModel>`

export const imported = (body, rest = '') => importChecked(version4(body, rest))

export const shapeOf = (result) => outline(mainOf(result))

export const typesOf = ({ blackboard = {} }: Document) =>
  Object.fromEntries(Object.entries(blackboard).map(([name, { type }]) => [name, type]))
