// A browser's timer moves in steps of 0.1 ms or more, so most timings of a leaf are 0 and a few are a whole step.
// Their mean is still right. A batch is therefore as many timings as it takes to see several steps.
const STEPS_IN_BATCH = 8
const FEWEST_IN_BATCH = 16
const FEWEST_BATCHES = 3
const MOST_BATCHES = 32

/** The mean of recent timings of one thing, in milliseconds. */
export class Timings {
  private sum = 0
  private count = 0
  private batches = 0
  private known: { batches: number; mean: number } | undefined
  private readonly sums = new Float64Array(MOST_BATCHES)
  private readonly counts = new Float64Array(MOST_BATCHES)

  /** Takes the stopwatch rather than the time, which V8 would box. */
  add({ elapsed, resolution }: Stopwatch): void {
    this.sum += elapsed
    if (++this.count < FEWEST_IN_BATCH || this.sum < STEPS_IN_BATCH * resolution) return
    const place = this.batches++ % MOST_BATCHES
    this.sums[place] = this.sum
    this.counts[place] = this.count
    this.sum = this.count = 0
  }

  /** Of the middle batches: a garbage collection or another process spoils the one that it falls in. */
  get mean(): number | undefined {
    const { sums, counts } = this
    const length = Math.min(this.batches, MOST_BATCHES)
    if (length < FEWEST_BATCHES) return undefined
    if (this.known?.batches === this.batches) return this.known.mean
    const outliers = Math.max(1, length >> 2)
    const middle = Array.from({ length }, (_, place) => place)
      .sort((a, b) => sums[a] / counts[a] - sums[b] / counts[b])
      .slice(outliers, -outliers)
    const total = (values: Float64Array): number => middle.reduce((sum, place) => sum + values[place], 0)
    this.known = { batches: this.batches, mean: total(sums) / total(counts) }
    return this.known.mean
  }
}

/** Times calls that take less than reading the timer does. */
export class Stopwatch {
  elapsed = 0.5
  /** The shortest time that the timer has shown. */
  resolution = Infinity
  /** Timings of nothing, taken between the real ones so that they meet the same caches. */
  private readonly empty = new Timings()
  private began = 0.5
  private starts = 0

  start(): void {
    if ((this.starts = (this.starts + 1) % 3) === 0) {
      this.began = performance.now()
      this.stop(this.empty)
    }
    this.began = performance.now()
  }

  stop(timings: Timings): void {
    this.elapsed = performance.now() - this.began
    if (this.elapsed > 0 && this.elapsed < this.resolution) this.resolution = this.elapsed
    timings.add(this)
  }

  /** Without the timer's own cost. */
  nanosecondsOf({ mean }: Timings): number | undefined {
    if (mean === undefined) return undefined
    // If timings of nothing have yet to fill their batches, they are small beside those that have.
    return Math.max(0, mean - (this.empty.mean ?? 0)) * 1e6
  }
}
