import { GCProfiler, getHeapStatistics } from 'node:v8'

/** Bytes allocated by each call, on average: the growth of the heap, plus what collections freed meanwhile. */
export function garbagePerCall(run: () => void, calls: number): number {
  const profiler = new GCProfiler()
  profiler.start()
  const before = getHeapStatistics().used_heap_size
  for (let call = 0; call < calls; call++) run()
  const growth = getHeapStatistics().used_heap_size - before
  const freed = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    )
  return freed.reduce((sum, bytes) => sum + bytes, growth) / calls
}

/** The quietest stretch after a warm-up, since V8 runs a function unoptimised for a while when a branch is first taken. */
export function steadyGarbagePerCall(run: () => void, warmUpCalls = 600): number {
  for (let call = 0; call < warmUpCalls; call++) run()
  return Math.min(...Array.from({ length: 5 }, () => garbagePerCall(run, 40)))
}
