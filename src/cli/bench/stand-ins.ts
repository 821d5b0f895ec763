import { ANY_PARAMS as params } from '../../engine/compiler/index.ts'
import { action, condition, service, type NodeDefinition, type NodeKind } from '../../engine/program/index.ts'
import { mix, FAILURE, RUNNING, SUCCESS } from '../../engine/base/index.ts'
import { AS_SEQUENCE } from '../../engine/live/index.ts'

// None has state, so that the memory which is reported is the tree's own.

/** It ends after 20 ticks on average, and one time in five it fails. */
const someAction = action({
  params,
  tick(_world, _eid, _params, ctx) {
    const draw = ctx.random()
    return draw >= 0.05 ? RUNNING : draw >= 0.01 ? SUCCESS : FAILURE
  },
})

/** It is true a quarter of the time, and keeps its answer for a second. Agents change theirs on different ticks. */
const someCondition = (salt: number): NodeDefinition =>
  condition({
    params,
    test: (_world, eid, _params, ctx) => (mix(mix(eid ^ salt) ^ Math.floor(ctx.now + (eid & 63) / 64)) & 3) === 0,
  })

const someService = service({ params, run() {} })

/** A file does not say whether a leaf is an action or a condition, so its name has to. */
const QUESTION = /^([Ii]s|[Hh]as|[Cc]an|[Ss]hould|[Ss]ees|[Hh]ears)(?![a-z])/

export function standInsFor(missing: ReadonlyMap<string, NodeKind>, seed: number): Record<string, NodeDefinition> {
  const standIns = Array.from(missing, ([name, kind], index): [string, NodeDefinition] => {
    if (kind === 'condition' || (kind === 'action' && QUESTION.test(name)))
      return [name, someCondition(mix(mix(seed) + index))]
    return [name, kind === 'action' ? someAction : kind === 'service' ? someService : AS_SEQUENCE]
  })
  return Object.fromEntries(standIns)
}
