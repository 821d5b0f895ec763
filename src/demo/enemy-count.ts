import { MOST_ENEMIES } from '../game/game.ts'

const DEFAULT_ENEMIES = 2000

/** The complaint is empty if the URL asks for a count that can be had, or for none. */
export function enemiesFromUrl(): { enemies: number; complaint: string } {
  const given = new URLSearchParams(location.search).get('enemies') ?? String(DEFAULT_ENEMIES)
  const enemies = Number(given)
  if (Number.isInteger(enemies) && enemies >= 1 && enemies <= MOST_ENEMIES) return { enemies, complaint: '' }
  const complaint = `"enemies" must be a whole number from 1 to ${MOST_ENEMIES}, not "${given}". Showing ${DEFAULT_ENEMIES}.`
  return { enemies: DEFAULT_ENEMIES, complaint }
}
