import { condition } from 'hordetree'

// Once `overdue`, with the params `Label` and `ms`.
export const isLate = condition({
  params: { seconds: { type: 'number' }, label: { type: 'string', default: '' } },
  formerNames: ['overdue'],
  formerParams: { Label: 'label', ms: (ms) => ({ seconds: Number(ms) / 1000 }) },
  formerArguments: { overdue: ['Label', 'ms'] },
  test: (_world, _eid, { seconds }, { now }) => now > seconds,
})
