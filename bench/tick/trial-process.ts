// The child's side of `inNode`.
import { garbagePerCall } from '../garbage.ts'
import type { Entry } from './entries.ts'
import { Trial } from './trial.ts'

const trial = new Trial()

function garbage(): number {
  const [tick] = trial.scene.ticks
  const began = performance.now()
  tick()
  const calls = Math.min(200, Math.ceil(20 / (performance.now() - began)))
  return Math.min(garbagePerCall(tick, calls), garbagePerCall(tick, calls))
}

process.on('message', (request: Entry | 'sample' | 'garbage') => {
  if (request === 'sample') process.send!(trial.sample())
  else if (request === 'garbage') process.send!(garbage())
  else void trial.prepare(request).then((prepared) => process.send!(prepared))
})
