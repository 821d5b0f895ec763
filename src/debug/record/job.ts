/** Long work in slices, between which the world is as it was. It yields its progress, from 0 to 1. */
export type Job<Result> = Generator<number, Result, void>

/** Runs work that moves the world, and then puts the world back. */
export type Excursion = <Result>(work: () => Result) => Result

export function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const { done, value } = job.next()
    if (done) return value
  }
}
