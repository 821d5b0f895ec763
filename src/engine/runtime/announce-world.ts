/** What a development server may put on `globalThis`. The Vite plugin strips the call from a build by this name. */
export interface WorldListener {
  __hordetreeOnWorld?: (world: object) => void
}

/** Called for a new world, and again before each tick, since the listener may load after the world was made. */
export function announceWorld(world: object): void {
  ;(globalThis as WorldListener).__hordetreeOnWorld?.(world)
}
