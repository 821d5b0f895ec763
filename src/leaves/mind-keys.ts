import type { SleepContext } from '../engine/index.ts'
import { MINDS_KEYS } from '../engine/program/index.ts'

/**
 * For a `canSleep`: says whether a change to the node's keys must wake the agent. An agent that sees nobody need not
 * wake, with the whole horde, because a shared key names another player.
 */
export function mindKeysIf(theyMatter: boolean, ctx: SleepContext & { [MINDS_KEYS]?: boolean }): true {
  ctx[MINDS_KEYS] = theyMatter
  return true
}
