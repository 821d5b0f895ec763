import { js, ProbeSite, type Probe } from '../../engine/compiler/index.ts'

export const BETWEEN_STEPS = -1

/** Keeps the running step in `current[0]` and counts each step's visits, at the cost of a store or two for each. */
export const stepProbe = (current: Int32Array, visits: Float64Array): Probe => ({
  state: { current, visits },
  emit: (site, step) =>
    site !== ProbeSite.Loop &&
    js`probe.current[0] = ${site === ProbeSite.End ? BETWEEN_STEPS : step};
      ${site === ProbeSite.Visit && js`probe.visits[${step}]++;`}`,
})
