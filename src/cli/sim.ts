import { FRAME_SECONDS, type Game } from '../game/game.ts'
import { MOST_SIMULATED, simulate, type Report } from '../game/simulate.ts'
import { MOST_THREADS } from '../navigation/kernel/host/kernel.ts'
import { countOption, numberOption, runCommand, seedOption } from './command.ts'

const USAGE = `Usage: npm run sim -- [--enemies N] [--seconds S] [--seed K] [--tiers] [--threads T] [--json]

Runs the demo's game without a screen, with a scripted player.

  --enemies N   the size of the horde, up to a million; the arena grows with it (2000)
  --seconds S   simulated time, at 60 frames a second (30)
  --seed K      the same seed gives the same hash (1)
  --tiers       let distant enemies think less often
  --threads T   how many move the crowd; the hash stays the same (1)
  --json        print one object instead of a summary`

const pairs = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => `${name} ${value}`)
    .join(', ')

const summary = (
  report: Report,
): string => `${report.enemies} enemies, ${report.seconds} s, seed ${report.seed}, arena ${report.arenaMetres} m across
frame, ms      ${pairs(report.frameMs)}
systems, ms    ${pairs(report.systemMs)}
entered        ${pairs(report.entered)}
deaths         enemies ${report.kills}, player ${report.playerDeaths}
off the mesh   ${report.offMesh}
hash           ${report.hash}`

/** Only on a terminal, so that logs and pipes stay clean. */
function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`)
}

const options = {
  enemies: { type: 'string' },
  seconds: { type: 'string' },
  seed: { type: 'string' },
  tiers: { type: 'boolean' },
  threads: { type: 'string' },
  json: { type: 'boolean' },
} as const

await runCommand({ usage: USAGE }, options, async ({ values }) => {
  const enemies = countOption('enemies', values.enemies, 2000, MOST_SIMULATED)
  const seconds = numberOption(
    'seconds',
    values.seconds,
    30,
    'a number above 0 and up to 86400',
    (value) => value > 0 && value <= 86_400,
  )
  const seed = seedOption(values.seed, 1)
  const threads = countOption('threads', values.threads, 1, MOST_THREADS)
  showProgress('Building the arena…')
  const report = await simulate({ enemies, seconds, seed, threads, tiers: values.tiers }, ({ frames }: Game) => {
    if (frames % 30 === 0) showProgress(`Simulated ${(frames * FRAME_SECONDS).toFixed(1)} of ${seconds} s`)
  })
  showProgress('')
  console.log(values.json ? JSON.stringify(report) : summary(report))
})
