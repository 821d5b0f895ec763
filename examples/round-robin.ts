import { composite, RUNNING } from 'hordetree'

export const roundRobin = composite({
  description: "Runs one child each time, taking them in turn, and gives that child's result.",
  children: { min: 1 },
  // State outlives a run, so the turn carries over. A child that is halted keeps its turn.
  state: { turn: 'child' },
  tick(_world, _eid, _params, ctx) {
    const status = ctx.tickChild(ctx.state.turn)
    if (status !== RUNNING) ctx.state.turn = (ctx.state.turn + 1) % ctx.childCount
    return status
  },
  // While its child runs, it does nothing of its own.
  canSleep: () => true,
})
