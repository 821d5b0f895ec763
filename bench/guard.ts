import { numberOption, runCommand } from '../src/cli/command.ts'
import { rounded } from './format.ts'
import { costRatio } from './tick/compete.ts'
import { entry, time } from './tick/contest.ts'

const MARGIN = 1.5
const MOST_ATTEMPTS = 4

const USAGE = `Usage: npm run bench:guard -- [--margin M] [--smoke]

Times the tick beside its baselines, and exits with 1 if a ratio is above its usual value times the margin
in each of ${MOST_ATTEMPTS} attempts.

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

await runCommand(
  { usage: USAGE },
  { margin: { type: 'string' }, smoke: { type: 'boolean' } },
  async ({ values: { margin: given, smoke = false } }) => {
    const margin = numberOption('margin', given, MARGIN, 'a number above 0', (value) => value > 0)
    // Noise passes and a regression stays, so only what was over its limit is measured again.
    let suspects = USUAL
    for (let attempt = 1; attempt <= (smoke ? 1 : MOST_ATTEMPTS) && suspects.length > 0; attempt++) {
      const names = suspects.flatMap(([name, baseline]) => [baseline, name])
      const results = await time(Object.fromEntries(names.map((name) => [name, ENTRIES[name]])), { rounds: 1, smoke })
      suspects = suspects.filter(([name, baseline, usual]) => {
        const ratio = costRatio(results[name], results[baseline])
        console.log(`${name} against ${baseline}: ${rounded(ratio)}×, with a limit of ${rounded(usual * margin)}×`)
        return !(ratio <= usual * margin)
      })
    }
    for (const [name] of suspects) console.log(`REGRESSED: ${name}`)
    if (suspects.length > 0) process.exitCode = 1
  },
)
