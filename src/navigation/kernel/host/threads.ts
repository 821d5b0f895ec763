import type { Crowd } from '../crowd.ts'
import { BLOCK, Count, Tally, type Stage } from '../rows.ts'
import type { Addresses } from './layout.ts'
import { startWorker } from './start-worker.ts'
import { Signal } from './worker-code.ts'

/** A block takes less than a millisecond, so a worker that has not finished one in this time is taken for dead. */
const PATIENCE_MS = 5000
/** The clock is read once in this many polls, since each reading allocates. */
const LOOKS_PER_READING = 1 << 20

interface Runner {
  readonly crowd: Crowd
  runBlock(stage: Stage, block: number): void
}

/** Separate from `Threads`, so that the workers' listeners do not keep alive a world that the game has dropped. */
class Crew {
  failure: string | undefined
  private readonly ends: (() => void)[] = []

  constructor(readonly signals: Int32Array) {}

  get isAtWork(): boolean {
    return this.ends.length > 0
  }

  hire(module: WebAssembly.Module, memory: WebAssembly.Memory, addresses: Addresses, start: number): void {
    const onEnd = (reason: string): void => {
      if (this.isAtWork) this.failure ??= reason
    }
    this.ends.push(startWorker({ module, memory, signals: this.signals, addresses, start }, onEnd))
  }

  dismiss(): void {
    Atomics.store(this.signals, Signal.IsOver, 1)
    Atomics.add(this.signals, Signal.Turn, 1)
    Atomics.notify(this.signals, Signal.Turn)
    for (const end of this.ends.splice(0)) end()
  }
}

const dropped = /* @__PURE__ */ new FinalizationRegistry<Crew>((crew) => crew.dismiss())

/**
 * Workers that help with a crowd's blocks. The game's thread takes every block that they have not, so it never waits
 * for a worker to start or wake, only to finish a block.
 */
export class Threads {
  private readonly crew: Crew

  /** @internal Its types need the DOM or Node, which the package does not. */
  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, views: readonly Addresses[], blocks: number) {
    const crew = (this.crew = new Crew(new Int32Array(new SharedArrayBuffer(4 * (Signal.FirstBlock + blocks)))))
    dropped.register(this, crew)
    views.forEach((addresses, index) => crew.hire(module, memory, addresses, (index + 1) / (views.length + 1)))
  }

  /** Ends the workers. The game's thread goes on alone. */
  stop(): void {
    this.crew.dismiss()
  }

  /** Throws if a worker has ended. Call it between frames, when that has left no frame half done. */
  check(): void {
    const { failure } = this.crew
    if (failure === undefined) return
    this.crew.failure = undefined
    this.stop()
    throw new Error(`A worker of navigation has ended. ${failure} Later frames run on the game's thread alone.`)
  }

  isWorthIt(navigators: number): boolean {
    return navigators > BLOCK && this.crew.isAtWork
  }

  share(runner: Runner, stage: Stage): void {
    const { signals } = this.crew
    const { tallies, counts } = runner.crowd
    const blocks = counts[Count.Blocks]
    let others = 0
    Atomics.store(signals, Signal.Done, 0)
    Atomics.store(signals, Signal.Blocks, blocks)
    for (let block = 0; block < blocks; block++) {
      if (tallies[block * Tally.Size + Tally.Members] === 0) continue
      Atomics.store(signals, Signal.FirstBlock + block, stage)
      others++
    }
    Atomics.add(signals, Signal.Turn, 1)
    Atomics.notify(signals, Signal.Turn)
    for (let block = 0; block < blocks; block++) {
      if (Atomics.exchange(signals, Signal.FirstBlock + block, 0) === 0) continue
      runner.runBlock(stage, block)
      others--
    }
    this.awaitBlocks(others)
  }

  /** Spins, because a browser's main thread may not call `Atomics.wait`. */
  private awaitBlocks(count: number): void {
    const { signals } = this.crew
    let looks = 0
    let patience = PATIENCE_MS
    let lastReading = 0
    while (Atomics.load(signals, Signal.Done) < count) {
      if (++looks < LOOKS_PER_READING) continue
      looks = 0
      const now = Math.round(performance.now())
      // A long gap means that the whole process was stopped, as by a debugger, which is not the worker's fault.
      patience -= Math.min(now - lastReading, PATIENCE_MS / 50)
      lastReading = now
      if (patience > 0) continue
      this.stop()
      throw new Error(
        "A worker of navigation has died in the middle of a frame, which is half done. Later frames run on the game's " +
          'thread alone. For lockstep, restore a snapshot or load a save first.',
      )
    }
  }
}
