/** Runs the work again after each rest, so that a slow game is never asked twice at once. Returns a function that stops it. */
export function repeat(restMs: number, work: () => Promise<unknown>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined
  let isOver = false
  async function run(): Promise<void> {
    await work()
    if (!isOver) timer = setTimeout(run, restMs)
  }
  void run()
  return () => {
    isOver = true
    clearTimeout(timer)
  }
}
