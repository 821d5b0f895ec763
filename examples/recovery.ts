import { composite, FAILURE, RUNNING, SUCCESS } from 'hordetree'

const [TASK, REMEDY] = [0, 1]

export const recovery = composite({
  description: 'Runs its first child. If that fails, it runs the second as a remedy, and then tries the first again.',
  children: 2,
  params: { retries: { type: 'integer', min: 0, default: 1, description: 'How often to try again.' } },
  state: { remedies: 'i32', isRecovering: 'bool' },
  start(_world, _eid, _params, { state }) {
    state.remedies = 0
    state.isRecovering = false
  },
  tick(_world, _eid, { retries }, ctx) {
    const { state } = ctx
    if (!state.isRecovering) {
      const status = ctx.tickChild(TASK)
      if (status !== FAILURE || state.remedies >= retries) return status
      state.isRecovering = true
    }
    const status = ctx.tickChild(REMEDY)
    if (status !== SUCCESS) return status
    state.isRecovering = false
    state.remedies++
    return RUNNING
  },
})
