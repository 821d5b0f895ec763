import { AsyncLocalStorage, createHook } from 'node:async_hooks'

/** Loads a game's module, and then stops its timers, and lets nothing else that it has opened keep the process alive. */
export async function withoutLeftovers<Result>(load: () => Promise<Result>): Promise<Result> {
  const loading = new AsyncLocalStorage<true>()
  const opened: [type: string, resource: { unref?(): void }][] = []
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== 'PROMISE' && loading.getStore()) opened.push([type, resource])
    },
  }).enable()
  try {
    return await loading.run(true, load)
  } finally {
    hook.disable()
    loading.disable()
    for (const [type, resource] of opened) {
      if (type === 'Timeout') clearTimeout(resource as NodeJS.Timeout)
      else resource.unref?.()
    }
  }
}
