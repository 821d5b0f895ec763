import { checkOptions, quote } from '../engine/base/index.ts'
import { type Pool, runtimeOf, type Runtime } from '../engine/runtime/index.ts'
import { agentReport } from './agent-report.ts'
import { writeKey } from './blackboard.ts'
import { census } from './crowd/census.ts'
import { Flips } from './crowd/flips.ts'
import { agentsIn, flipping, stuck } from './crowd/lists.ts'
import { Sampler } from './crowd/sampler.ts'
import type { Debugger } from './debugger.ts'
import { checkRef } from './node-ref.ts'
import { Subject } from './subject.ts'
import { Timeline } from './timeline.ts'
import type { PoolWatch } from './watch/pool-watch.ts'
import { WorldWatch } from './watch/world-watch.ts'
import { explain } from './why/explain.ts'

export interface DebuggerOptions {
  /** How many of the traced agent's ticks to keep. 600 by default. */
  history?: number
}

const DEFAULT_LIMIT = 100

const ATTACHED = new WeakMap<Runtime, { watch: WorldWatch; api: Debugger }>()

/** Each option is a number of 0 or more. */
function amounts<Options extends Record<string, number>>(
  caller: string,
  given: Partial<Options> = {},
  defaults: Options,
): Options {
  checkOptions(caller, given, Object.keys(defaults))
  const entries = Object.entries(defaults).map(([name, fallback]) => {
    const value = given[name] ?? fallback
    if (typeof value === 'number' && value >= 0) return [name, value]
    throw new RangeError(`${quote(name)} must be a number, 0 or more, not ${quote(value)}.`)
  })
  return Object.fromEntries(entries) as Options
}

function debuggerOf(watch: WorldWatch): Debugger {
  const { runtime, pause, breakpoints } = watch
  const { roster, environment } = runtime

  function checkAttached(): void {
    if (runtime.observer !== watch) throw new Error('This debugger has been detached. Call attachDebugger again.')
  }
  /** In a tick, rows are on the move and agents half way through a pass. */
  function checkBetweenTicks(): void {
    checkAttached()
    runtime.checkIdle('Using the debugger')
  }
  function poolsBetweenTicks(): readonly PoolWatch[] {
    checkBetweenTicks()
    return watch.pools
  }
  function countedPools(caller: string): readonly PoolWatch[] {
    const pools = poolsBetweenTicks()
    if (!watch.crowd) throw new Error(`${caller} needs the crowd to be watched. Call watchCrowd(true) first.`)
    return pools
  }
  function change<Result>(work: () => Result): Result {
    checkBetweenTicks()
    const result = work()
    watch.configure()
    return result
  }
  function goOn(isStepping: boolean): void {
    checkAttached()
    watch.isStepping = isStepping
    breakpoints.hit = undefined
    pause.set(false)
  }

  return {
    agent(eid) {
      checkBetweenTicks()
      const index = runtime.environment.ids.indexOf(eid)
      const pool = roster.storeOf(index) as Pool | undefined
      return pool && agentReport(pool, roster.slotOf(index))
    },
    setKey(eid, name, value) {
      checkBetweenTicks()
      const { store, slot } = runtime.find(eid)
      store.visit(slot, () => writeKey(store, name, value))
    },
    why(eid, branch) {
      checkBetweenTicks()
      return explain(watch, eid, branch)
    },

    trace: (eid) =>
      change(() => {
        if (eid === undefined) watch.timeline = undefined
        else if (!watch.timeline?.subject.is(runtime.environment.ids.indexOf(eid)))
          watch.timeline = new Timeline(runtime, new Subject(runtime, eid))
      }),
    get traced() {
      const subject = watch.timeline?.subject
      return subject?.exists ? subject.id : undefined
    },
    timeline(options) {
      checkBetweenTicks()
      checkOptions('timeline', options ?? {}, ['afterTick'])
      return watch.timeline?.records(options?.afterTick ?? 0, watch.tick + 1, watch.history) ?? []
    },

    watchCrowd: (isOn) =>
      change(() => {
        watch.crowd = isOn
          ? (watch.crowd ?? { flips: new Flips(environment.clock), sampler: new Sampler() })
          : undefined
      }),
    crowd: () => census(poolsBetweenTicks()),
    agentsIn(node, options) {
      checkRef(node)
      return agentsIn(poolsBetweenTicks(), node, amounts('agentsIn', options, { limit: DEFAULT_LIMIT }).limit)
    },
    stuck(options) {
      const { seconds, limit } = amounts('stuck', options, { seconds: 10, limit: DEFAULT_LIMIT })
      return stuck(countedPools('stuck'), seconds, limit)
    },
    flipping(options) {
      const { perSecond, limit } = amounts('flipping', options, { perSecond: 2, limit: DEFAULT_LIMIT })
      return flipping(countedPools('flipping'), perSecond, limit)
    },

    addBreakpoint: (breakpoint) => change(() => breakpoints.add(breakpoint)),
    removeBreakpoint: (id) => change(() => breakpoints.remove(id)),
    breakpoints: () => breakpoints.list(),
    get hit() {
      return breakpoints.hit
    },

    get isPaused() {
      return pause.isOn
    },
    pause() {
      checkAttached()
      watch.isStepping = false
      if (runtime.isBusy || pause.isPutOff) pause.isWanted = true
      else pause.set(true)
    },
    step: () => goOn(true),
    resume: () => goOn(false),
    onPauseChange(listener) {
      pause.listeners.add(listener)
      return () => void pause.listeners.delete(listener)
    },
    get replays() {
      return watch.replays
    },

    detach() {
      if (runtime.observer !== watch) return
      runtime.checkIdle('Detaching the debugger')
      watch.release()
      ATTACHED.delete(runtime)
      watch.timeline = breakpoints.hit = undefined
      pause.set(false)
    },
  }
}

/** The world's debugger: the same one on each call, until it is detached. It changes nothing that agents do. */
export function attachDebugger(world: object, options: DebuggerOptions = {}): Debugger {
  checkOptions('attachDebugger', options, ['history'])
  const { history } = options
  if (history !== undefined && !(Number.isInteger(history) && history >= 1))
    throw new RangeError(`"history" must be a whole number of ticks, 1 or more, not ${quote(history)}.`)
  const runtime = runtimeOf(world)
  if (!ATTACHED.has(runtime)) {
    const watch = new WorldWatch(runtime)
    ATTACHED.set(runtime, { watch, api: debuggerOf(watch) })
  }
  const { watch, api } = ATTACHED.get(runtime)!
  watch.history = history ?? watch.history
  return api
}
