/** A replay went otherwise than the game did, so it is not the past. The world is where it was before. */
export class ReplayError extends Error {
  override readonly name = 'ReplayError'

  constructor(
    message: string,
    /** The first tick at which a difference was seen. */
    readonly tick: number,
    /** Names in `include`, or "agents" for the engine's own state. */
    readonly parts: readonly string[],
    cause?: unknown,
  ) {
    super(message, cause === undefined ? undefined : { cause })
  }
}

/** The bytes are no recording that can be loaded here. The world has not been touched. */
export class RecordingError extends Error {
  override readonly name = 'RecordingError'
}
