import { condition, service } from '../definitions/define.ts'

// Terms hold only numbers, so expressions reach string and object keys through these nodes of the engine's own.

export const areSame = condition({
  params: { left: { type: 'object' }, right: { type: 'object' } },
  test: (_world, _eid, { left, right }) => left === right,
})

export const isFilled = condition({
  params: { value: { type: 'object' } },
  test: (_world, _eid, { value }) => value != null && value !== '',
})

export const copyReference = service({
  params: { into: { type: 'object', write: true }, from: { type: 'object' } },
  run: (_world, _eid, params) => void (params.into = params.from),
})
