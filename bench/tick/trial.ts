import { Bench } from 'tinybench'
import { load, type Entry, type Scene } from './entries.ts'

// Long enough for agents to have gone through several branches.
const CHECKED_TICKS = 60
const SLICE_MS = 20

/** One entry, in a process or a page that it has to itself. */
export class Trial {
  scene!: Scene

  async prepare(entry: Entry): Promise<{ checksum: number; spawnMs: number }> {
    const build = await load(entry)
    const began = performance.now()
    this.scene = build()
    const built = performance.now()
    for (const tick of this.scene.ticks) for (let count = 0; count < CHECKED_TICKS; count++) tick()
    const checksum = this.scene.checksum()
    while (performance.now() < built + entry.warmUpMs) for (const tick of this.scene.ticks) tick()
    return { checksum, spawnMs: built - began }
  }

  /** Ticks for a moment, and returns the milliseconds of each tick, for each of the scene's parts. */
  sample(): number[][] {
    const { ticks } = this.scene
    const time = SLICE_MS / Math.sqrt(ticks.length)
    const bench = new Bench({ time, iterations: 1, warmup: false, retainSamples: true, throws: true })
    for (const [index, tick] of ticks.entries()) bench.add(String(index), tick, { async: false })
    return bench.runSync().map(({ result }) => (result.state === 'completed' ? [...result.latency.samples!] : []))
  }
}
