import { NIGHTFALL } from '../game/game.ts'
import { ATTACKERS, DEFENDERS, NOBODY, type World } from '../game/world.ts'

const ENDINGS = { [ATTACKERS]: 'The castle has fallen!', [DEFENDERS]: 'The castle holds!' }

function show(id: string, text: string): void {
  const element = document.getElementById(id)!
  if (element.textContent !== text) element.textContent = text
}

export function showStatus({ alive, seconds, capture, winner }: World['battle']): void {
  const left = Math.max(0, Math.ceil(NIGHTFALL - seconds))
  show('attackers', alive[ATTACKERS].toLocaleString('en'))
  show('defenders', alive[DEFENDERS].toLocaleString('en'))
  show('clock', `Nightfall in ${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`)
  show('ending', winner === NOBODY ? '' : ENDINGS[winner])
  document.querySelector('progress')!.value = capture
}
