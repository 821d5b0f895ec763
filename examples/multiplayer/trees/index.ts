import ghoul from './ghoul.tree.json' with { type: 'json' }
import player from './player.tree.json' with { type: 'json' }

export const documents = { ghoul, player }
