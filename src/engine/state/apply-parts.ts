import type { Faults } from '../runtime/faults.ts'
import type { EntityMap, KeptState, Observers, Part } from './parts.ts'

/**
 * Observers that answer every change with another, as by respawning what is removed, are muted after this many rounds.
 */
const ROUNDS_HEARD = 4

/**
 * Restores parts repeatedly until the game's observers change nothing more: they may have written initial values over
 * the saved ones, or spawned something. What they throw is kept until all is done.
 */
export function applyParts(
  parts: readonly Part[],
  states: readonly KeptState[],
  entityMap: EntityMap | undefined,
  faults: Faults,
): void {
  let observers: Observers | undefined
  for (let at = 0; at < parts.length; at++) observers ??= parts[at].observers
  try {
    for (let round = 0, hasChanged = true; hasChanged && round <= ROUNDS_HEARD; round++) {
      if (round === ROUNDS_HEARD) observers?.mute()
      hasChanged = false
      for (let at = 0; at < parts.length; at++) hasChanged = parts[at].apply(states[at], entityMap) || hasChanged
    }
  } finally {
    const thrown = observers?.release()
    if (thrown?.length) faults.keep(thrown[0])
  }
}
