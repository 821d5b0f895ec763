// Each end of a line holds a Web Lock, which the browser frees however its page goes. A heartbeat could not tell
// a page that is gone from one whose timers are throttled.

type End = 'game' | 'editor'

/** Resolves once the other end can see it. It lasts until the signal. */
export function showPresence(line: string, end: End, until: AbortSignal): Promise<void> {
  return new Promise((onHeld) => {
    void navigator.locks.request(`${line}:${end}`, async () => {
      onHeld()
      if (!until.aborted) await new Promise((release) => until.addEventListener('abort', release))
    })
  })
}

export function onDeparture(line: string, end: End, listener: () => void): void {
  void navigator.locks.request(`${line}:${end}`, listener)
}
