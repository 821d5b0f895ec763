import type { World } from '../game/world.ts'

function goalOf({ bag }: World): string {
  if (bag.gem) return 'Get back to the exit'
  return bag.key ? 'Take the gem from the vault' : 'Find the key to the vault'
}

function endingOf({ outcome, alarms }: World): string {
  if (outcome === 'playing') return ''
  if (outcome === 'caught') return 'Caught!'
  return alarms > 0 ? 'You got away with it' : 'You got away, and no alarm was raised'
}

export function showStatus(world: World): void {
  const texts = { goal: goalOf(world), stones: `Stones: ${world.bag.stone}`, ending: endingOf(world) }
  for (const [id, text] of Object.entries(texts)) {
    const element = document.getElementById(id)!
    if (element.textContent !== text) element.textContent = text
  }
}
