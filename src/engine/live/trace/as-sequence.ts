import { ANY_PARAMS } from '../../compiler/read-params.ts'
import { composite } from '../../program/definitions/define.ts'
import { SUCCESS } from '../../base/status.ts'

/**
 * Stands in for one of the game's composites. It has no state, so it adds nothing to the memory that `bench` reports.
 */
export const AS_SEQUENCE = composite({
  params: ANY_PARAMS,
  tick(_world, _eid, _params, ctx) {
    let child = Math.max(0, ctx.childCount - 1)
    while (child > 0 && !ctx.isChildStarted(child)) child--
    for (; child < ctx.childCount; child++) {
      const status = ctx.tickChild(child)
      if (status !== SUCCESS) return status
    }
    return SUCCESS
  },
})
