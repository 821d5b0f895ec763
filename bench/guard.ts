import { numberOption, runCommand } from '../src/cli/command.ts'
import { rounded } from './format.ts'
import type { Gauge } from './gauge.ts'
import { smallAndLarge, timeChanges } from './levels/builds.ts'
import { crowdRatios, gameRatios } from './navigation/gauges.ts'
import { costRatio } from './tick/compete.ts'
import { entry, time } from './tick/contest.ts'

const MARGIN = 1.5
const MOST_ATTEMPTS = 6

const USAGE = `Usage: npm run bench:guard -- [--margin M] [--smoke]

Times the tick, setTile, the crowd and the whole game beside their baselines, and exits with 1 if a ratio is above its usual value
times the margin in each of ${MOST_ATTEMPTS} attempts.

  --margin M   ${MARGIN} by default
  --smoke      tiny sizes, only to see that it runs`

const ENTRIES = {
  'state machine': entry('small', 'state machine'),
  '11 nodes': entry('small', 'generated'),
  interpreter: entry('small', 'interpreter'),
  'interval of 4': entry('small', 'interval of 4'),
  'reactive state machine': entry('reactive', 'reactive state machine'),
  reactive: entry('reactive', 'generated'),
  '120 nodes': entry('large', 'generated'),
  '2,000 nodes': entry('mostlyDormant', 'generated'),
}
type Name = keyof typeof ENTRIES

/** Each entry's usual cost against its baseline. Lower one when the engine gets faster. */
const USUAL: [name: Name, baseline: Name, ratio: number][] = [
  ['11 nodes', 'state machine', 1.4],
  ['interpreter', 'state machine', 7],
  ['interval of 4', 'state machine', 1.05],
  ['reactive', 'reactive state machine', 1.85],
  ['120 nodes', 'state machine', 2.4],
  ['2,000 nodes', '120 nodes', 1.45],
]

const USUAL_TILE_CHANGE = 1.2

const ticks: Gauge = async (isWanted, smoke) => {
  const wanted = USUAL.filter(([name, baseline]) => isWanted(`${name} against ${baseline}`))
  const names = wanted.flatMap(([name, baseline]) => [baseline, name])
  const results = await time(Object.fromEntries(names.map((name) => [name, ENTRIES[name]])), { rounds: 1, smoke })
  return wanted.map(([name, baseline, usual]) => ({
    name: `${name} against ${baseline}`,
    ratio: costRatio(results[name], results[baseline]),
    usual,
  }))
}

const tileChanges: Gauge = (_, smoke) => {
  const { change, smallChange } = timeChanges(...smallAndLarge('rooms', smoke ? 64 : 512), smoke ? 1 : 41)
  return [{ name: 'setTile on a grid of 512 against 128', ratio: change / smallChange, usual: USUAL_TILE_CHANGE }]
}

/** Noise passes and a regression stays, so only what was over its limit is measured again. */
async function regressionsOf(gauge: Gauge, margin: number, smoke: boolean): Promise<string[]> {
  let suspects: string[] | undefined
  const isSuspect = (name: string): boolean => suspects?.includes(name) ?? true
  for (let attempt = 1; attempt <= (smoke ? 1 : MOST_ATTEMPTS) && suspects?.length !== 0; attempt++) {
    const readings = (await gauge(isSuspect, smoke)).filter(({ name }) => isSuspect(name))
    for (const { name, ratio, usual } of readings)
      console.log(`${name}: ${rounded(ratio)}×, with a limit of ${rounded(usual * margin)}×`)
    suspects = readings.filter(({ ratio, usual }) => !(ratio <= usual * margin)).map(({ name }) => name)
  }
  return suspects!
}

await runCommand(
  { usage: USAGE },
  { margin: { type: 'string' }, smoke: { type: 'boolean' } },
  async ({ values: { margin: given, smoke = false } }) => {
    const margin = numberOption('margin', given, MARGIN, 'a number above 0', (value) => value > 0)
    const regressions: string[] = []
    for (const gauge of [ticks, tileChanges, crowdRatios, gameRatios])
      regressions.push(...(await regressionsOf(gauge, margin, smoke)))
    for (const name of regressions) console.log(`REGRESSED: ${name}`)
    if (regressions.length > 0) process.exitCode = 1
  },
)
