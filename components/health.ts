/** The component of entities that can be hurt. */
export interface Health {
  readonly current: Float32Array
  readonly max: Float32Array
  /** Damage dealt in this frame, which the combat system subtracts from `current`. */
  readonly incoming: Float32Array
}

export const createHealth = (capacity: number): Health => ({
  current: new Float32Array(capacity),
  max: new Float32Array(capacity),
  incoming: new Float32Array(capacity),
})
