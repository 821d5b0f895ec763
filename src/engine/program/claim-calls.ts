import { condition, service } from './definitions/define.ts'
import { byIndex } from './definitions/definition.ts'

// The engine's own calls for a semaphore that has a target.

/** The field of a `ctx` that counts the agents inside such semaphores. */
export const CLAIMS = Symbol('claims')

export interface Claimant {
  countsFor(name: string): { counts: ArrayLike<number> }
  hasRoom(name: string, target: number, permits: number): boolean
  /** Changes the count, unless the current agent has a claim on the target. */
  count(name: string, target: number, change: number): void
}

const claimsOf = (ctx: object): Claimant => (ctx as { [CLAIMS]: Claimant })[CLAIMS]

const NAME = { type: 'string' } as const
const ENTITY = { type: 'entity' } as const
const CLAIMED = { type: 'entity', write: true } as const

export const { hasRoomAt, takeClaim, dropClaim } = byIndex({
  hasRoomAt: condition({
    params: { name: NAME, target: ENTITY, permits: { type: 'number' } },
    test: (_world, _eid, { name, target, permits }, ctx) =>
      target !== undefined && claimsOf(ctx).hasRoom(name, target, permits),
    canSleep(_world, _eid, { name, target }, ctx) {
      const counted = claimsOf(ctx).countsFor(name)
      return ctx.wakeOnChange(counted, 'counts') && (target === undefined || ctx.wakeOnChange(counted.counts, target))
    },
  }),
  takeClaim: service({
    params: { name: NAME, target: ENTITY, claimed: CLAIMED },
    run(_world, _eid, params, ctx) {
      claimsOf(ctx).count(params.name, params.target!, 1)
      params.claimed = params.target
    },
  }),
  dropClaim: service({
    params: { name: NAME, claimed: CLAIMED },
    run(_world, _eid, params, ctx) {
      const { claimed } = params
      params.claimed = undefined
      if (claimed !== undefined) claimsOf(ctx).count(params.name, claimed, -1)
    },
  }),
})
