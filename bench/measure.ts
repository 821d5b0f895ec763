// Measures one contestant in a process of its own, so that no other's code or garbage affects it.
import { Bench } from 'tinybench'
import { CONTESTANTS } from './contestants/index.ts'
import { garbagePerCall } from './garbage.ts'
import { createWorkload } from './workload.ts'

export interface Measurement {
  checksum: number
  nanosecondsPerAgent: number
  garbagePerTick: number
}

// Long enough for every agent to have been through the whole tree, so it serves as the warm-up too.
const CHECKED_TICKS = 120

const [name, agents] = [process.argv[2], Number(process.argv[3])]
const workload = createWorkload(agents)
const tick = (await CONTESTANTS[name].load())(workload)
for (let count = 0; count < CHECKED_TICKS; count++) tick()
const checksum = workload.checksum()

const bench = new Bench({ time: 600, iterations: 20, warmupTime: 200, warmupIterations: 1, throws: true })
const [{ result }] = bench.add(name, tick).runSync()
if (result.state !== 'completed') throw new Error(`${name} ended as ${result.state}.`)

const measurement: Measurement = {
  checksum,
  nanosecondsPerAgent: (result.latency.p50 * 1e6) / agents,
  garbagePerTick: garbagePerCall(tick, Math.min(500, result.latency.samplesCount)),
}
console.log(JSON.stringify(measurement))
