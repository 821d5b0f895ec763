import type { Report, Suite, Target } from '../../suite.ts'
import { checkSameWork, type Result } from '../compete.ts'
import { costAtMost, entry, sceneEntry, tableOf, time, timeSameWork } from '../contest.ts'

// The smallest thing that V8 allocates is 12 bytes, so this leaves room for fewer than a hundred in a tick.
const noGarbage = (name: string, { garbagePerTick }: Result): Target => ({
  name: `${name}: garbage in a tick`,
  figure: Math.max(0, Math.round(garbagePerTick!)),
  unit: ' B',
  atMost: 1000,
})

const reportOf = (results: Record<string, Result>, targets: Target[]): Report => ({
  table: tableOf(results),
  targets,
  details: results,
})

export const many: Suite = async (settings) => {
  const results = await timeSameWork({ apart: sceneEntry('apart'), mixed: sceneEntry('mixed') }, settings)
  return reportOf(results, [costAtMost('20 trees mixed: cost against the same apart', results.mixed, results.apart, 2)])
}

export const million: Suite = async (settings) => {
  const entries = {
    '10,000 agents': entry('small', 'generated'),
    '1,000,000 agents': entry('small', 'generated', 1_000_000),
    '1,000,000 on the state machine': entry('small', 'state machine', 1_000_000),
  }
  const results = await time(entries, settings)
  const [few, all, stateMachine] = Object.values(results)
  checkSameWork({ all, stateMachine })
  return reportOf(results, [
    costAtMost('1,000,000 agents: cost for each against 10,000', all, few, 2),
    noGarbage('1,000,000 agents', all),
  ])
}

export const size: Suite = async (settings) => {
  const entries = {
    '120 nodes': entry('large', 'generated'),
    '2,059 nodes, the same 120 in use': entry('mostlyDormant', 'generated'),
    '1,936 nodes, all in use': entry('huge', 'generated'),
  }
  const results = await time(entries, settings)
  const [large, dormant, huge] = Object.values(results)
  checkSameWork({ large, dormant })
  return reportOf(results, [
    costAtMost('2,000 nodes: cost against 120 with the same active paths', dormant, large, 1.5),
    noGarbage('2,000 nodes', huge),
  ])
}

export const less: Suite = async (settings) => {
  const entries = {
    'every agent': entry('large', 'generated'),
    'interval of 4': entry('large', 'interval of 4'),
    'budget of 2,500': entry('large', 'budget of 2,500'),
    'tiers of 1, 4 and 12': entry('large', 'tiers'),
  }
  return reportOf(await time(entries, settings), [])
}
