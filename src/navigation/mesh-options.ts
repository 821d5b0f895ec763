import type { UpAxis } from './spot.ts'

export function checkMeshOptions(up: UpAxis, lengths: Record<string, number | undefined>): void {
  if (up !== 'y' && up !== 'z') throw new RangeError('"up" must be "y" or "z".')
  for (const [name, value] of Object.entries(lengths)) {
    if (value !== undefined && !(Number.isFinite(value) && value > 0))
      throw new RangeError(`"${name}" must be a number above 0, not ${value}.`)
  }
}
