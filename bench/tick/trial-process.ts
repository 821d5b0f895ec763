// The child's side of `inNode`.
import { garbagePerCall } from '../garbage/measure.ts'
import { millisecondsOf } from '../stopwatch.ts'
import type { Entry } from './entries.ts'
import { Trial } from './trial.ts'

const trial = new Trial()

/** The lesser of two stretches of about 20 ms. */
function garbage(): number {
  const [tick] = trial.scene.ticks
  const calls = Math.min(200, Math.ceil(20 / millisecondsOf(tick)))
  return Math.min(garbagePerCall(tick, calls), garbagePerCall(tick, calls))
}

process.on('message', (request: Entry | 'sample' | 'garbage') => {
  if (request === 'sample') process.send!(trial.sample())
  else if (request === 'garbage') process.send!(garbage())
  else void trial.prepare(request).then((prepared) => process.send!(prepared))
})
