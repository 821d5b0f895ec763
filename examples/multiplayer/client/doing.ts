import type { View } from './connection.ts'

/** By the ids of the ghoul's leaves. */
const COLOURS: Record<string, string> = { chase: '#ffc247', bite: '#ff5468', flee: '#5ff0c0' }
const [CALM, YOU, OTHER_PLAYER] = ['#8d9ab8', '#ffffff', '#6ba2ff']

export interface Doing {
  eid: number
  who: 'You' | 'Player' | 'Ghoul'
  /** The name of the deepest active node. */
  label: string
  colour: string
  health: number
}

/** What each agent in sight is doing, from nothing but its replicated path and keys. Players come first. */
export const doingsIn = ({ receiver, player }: View): Doing[] =>
  receiver
    .getAgents()
    .map((eid): Doing => {
      const tip = receiver.getActivePath(eid).at(-1)
      const who = eid === player ? 'You' : receiver.getTreeName(eid) === 'player' ? 'Player' : 'Ghoul'
      const colour = { You: YOU, Player: OTHER_PLAYER, Ghoul: COLOURS[tip?.id ?? ''] ?? CALM }[who]
      return { eid, who, label: tip?.label ?? 'Decides', colour, health: receiver.readBlackboard(eid).health as number }
    })
    .sort((a, b) => b.who.localeCompare(a.who) || a.eid - b.eid)
