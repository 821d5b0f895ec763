import type { NodeDefinition, NodeDefinitions, Params } from '../../engine/program/index.ts'
import { FAILURE, type NodeSummary } from '../../engine/index.ts'

const standIn = ({ kind, description, children, params }: NodeSummary): NodeDefinition => ({
  kind,
  description,
  children: { min: children.min, max: children.max ?? Infinity },
  params: params as Params,
  state: {},
  start: undefined,
  run: () => FAILURE,
  stop: undefined,
  canSleep: undefined,
  formerNames: [],
  formerParams: {},
  formerArguments: {},
})

/** The game's nodes as far as `validateTree` needs them, since their code is not in the page. They never run. */
export const standIns = (summaries: NodeSummary[] | undefined): NodeDefinitions | undefined =>
  summaries &&
  Object.fromEntries(summaries.filter(({ isBuiltIn }) => !isBuiltIn).map((summary) => [summary.type, standIn(summary)]))
