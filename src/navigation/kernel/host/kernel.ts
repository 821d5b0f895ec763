import { createCrowd, type Allocate, type Crowd } from '../crowd.ts'
import { BLOCK, Count, Tally, type Stage } from '../rows.ts'
import * as reference from '../stages.ts'
import { BASE64, MEMORY_FLAGS_AT } from './binary.ts'
import { Layout } from './layout.ts'
import { Threads } from './threads.ts'

export const KERNELS = ['wasm', 'reference'] as const

export type KernelKind = (typeof KERNELS)[number]

export const MOST_THREADS = 16

/** The stages of `stages.ts`. The WebAssembly form gets its crowd through imports, and ignores that argument. */
type Stages = {
  [Name in keyof typeof reference]: (typeof reference)[Name] extends (crowd: Crowd, ...rest: infer Rest) => infer Result
    ? (crowd: Crowd | number, ...rest: Rest) => Result
    : never
}

/** The stages that take the whole crowd at once. */
export type WholeStage = Exclude<keyof Stages, 'runBlock' | 'fetchForStepping' | 'measureWays'>

const PAGE = 65_536
/** The maximum that the kernel was compiled with: 2 GiB, since its addresses are signed. */
const MOST_PAGES = 32_768

/** Runs the stages on one crowd. */
export class Kernel {
  constructor(
    readonly kind: KernelKind,
    readonly crowd: Crowd,
    private readonly stages: Stages,
    private readonly subject: Crowd | number,
    readonly threads?: Threads,
  ) {}

  /** Returns the stage's result, or false if it has none. */
  run(stage: WholeStage): boolean {
    return Boolean(this.stages[stage](this.subject))
  }

  runBlock(stage: Stage, block: number): void {
    this.stages.runBlock(this.subject, stage, block)
  }

  fetchForStepping(block: number): void {
    this.stages.fetchForStepping(this.subject, block)
  }

  measureWays(eid: number): number {
    return this.stages.measureWays(this.subject, eid)
  }

  /** Runs a stage on each block that has navigators. */
  runBlocks(stage: Stage): void {
    const { tallies, counts } = this.crowd
    if (this.threads?.isWorthIt(counts[Count.Navigators])) return this.threads.share(this, stage)
    for (let block = 0; block < counts[Count.Blocks]; block++)
      if (tallies[block * Tally.Size + Tally.Members] > 0) this.runBlock(stage, block)
  }
}

const modules: { plain?: WebAssembly.Module; shared?: WebAssembly.Module } = {}

function compile(isShared: boolean): WebAssembly.Module {
  const bytes = Uint8Array.from(atob(BASE64), (letter) => letter.charCodeAt(0))
  if (isShared) bytes[MEMORY_FLAGS_AT] |= 2
  return new WebAssembly.Module(bytes)
}

/** A browser page gets about 125 WebAssembly memories, however small, and the game may need some for other things. */
const MOST_MEMORIES_IN_PAGE = 64
const memories = { count: 0 }
const freed = /* @__PURE__ */ new FinalizationRegistry(() => memories.count--)

function startWasm(pages: number, shared: boolean): { module: WebAssembly.Module; memory: WebAssembly.Memory } {
  try {
    const module = (modules[shared ? 'shared' : 'plain'] ??= compile(shared))
    return { module, memory: new WebAssembly.Memory({ initial: pages, maximum: pages, shared }) }
  } catch (cause) {
    const asked = shared ? '"threads"' : 'The kernel "wasm"'
    throw new Error(`${asked} needs WebAssembly, which cannot run here. ${(cause as Error).message}`, { cause })
  }
}

function createWasmKernel(capacity: number, threads: number): Kernel {
  const layout = new Layout(capacity, threads)
  const pages = Math.ceil(layout.bytes / PAGE)
  if (pages > MOST_PAGES) {
    const most = Math.floor((capacity * MOST_PAGES) / pages / 100_000) * 100_000
    throw new RangeError(`WebAssembly's memory holds a "capacity" of about ${most}, not ${capacity}.`)
  }
  const { module, memory } = startWasm(pages, threads > 1)
  memories.count++
  freed.register(memory, undefined)
  const { crowd, addresses } = layout.place(memory.buffer)
  const [own, ...others] = addresses
  const stages = new WebAssembly.Instance(module, { env: { memory }, crowd: own }).exports as Stages
  const workers = threads > 1 ? new Threads(module, memory, others, Math.ceil(capacity / BLOCK)) : undefined
  return new Kernel('wasm', crowd, stages, 0, workers)
}

function createReferenceKernel(capacity: number): Kernel {
  // With a few entries to spare, as in WebAssembly's memory, so that bytes can be read as whole words.
  const allocate: Allocate = (Type, length) =>
    new Type(new ArrayBuffer((length + 4) * Type.BYTES_PER_ELEMENT), 0, length)
  const crowd = createCrowd(capacity, allocate, allocate)
  return new Kernel('reference', crowd, reference as Stages, crowd)
}

/**
 * Unless the game asks for a kind, falls back to the reference kernel where WebAssembly is forbidden, absent or out of
 * memory.
 */
export function createKernel(capacity: number, kind: KernelKind | undefined, threads: number): Kernel {
  if (kind === 'reference') return createReferenceKernel(capacity)
  if (kind === 'wasm' || threads > 1) return createWasmKernel(capacity, threads)
  if (memories.count >= MOST_MEMORIES_IN_PAGE && 'crossOriginIsolated' in globalThis)
    return createReferenceKernel(capacity)
  try {
    return createWasmKernel(capacity, threads)
  } catch {
    return createReferenceKernel(capacity)
  }
}
