// Prints the bytes that a steady tick of 10,000 agents allocates, given a workload and a contestant.
import { steadyGarbagePerCall } from './measure.ts'
import { load, type ContestantName, type WorkloadName } from '../tick/entries.ts'

const [workload, contestant] = process.argv.slice(2) as [WorkloadName, ContestantName]
const build = await load({ workload, contestant, agents: 10_000, warmUpMs: 0 })
console.log(steadyGarbagePerCall(build().ticks[0]))
