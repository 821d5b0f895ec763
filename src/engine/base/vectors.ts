export interface Vec2 {
  x: number
  y: number
}

export interface Vec3 extends Vec2 {
  z: number
}

export const AXES = ['x', 'y', 'z'] as const

export const toVector = (parts: readonly number[]): Vec2 | Vec3 =>
  parts.length === 2 ? { x: parts[0], y: parts[1] } : { x: parts[0], y: parts[1], z: parts[2] }

// Plain { x, y, z } objects share a hidden class with components' { x, y, z } of arrays, whose fields V8 keeps boxed.
const VECTOR_PROTOTYPE = {}

/** A vector that a file gives as a param. */
export const literalVector = (parts: readonly number[]): object =>
  Object.freeze(Object.assign(Object.create(VECTOR_PROTOTYPE) as object, toVector(parts)))

export const isLiteralVector = (value: object): boolean => Object.getPrototypeOf(value) === VECTOR_PROTOTYPE

/** Copies a vector, which may be a live view of the current agent's columns. Other values are returned as they are. */
export function copyOf({ type }: { type: string }, value: unknown): unknown {
  if (type !== 'vec2' && type !== 'vec3') return value
  const { x, y, z } = value as Record<string, unknown>
  return type === 'vec2' ? { x, y } : { x, y, z }
}
