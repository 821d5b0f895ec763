import type { SleepContext } from '../engine/index.ts'
import { MINDS_KEYS } from '../engine/program/index.ts'

/** For a `canSleep`. One who sees nobody need not wake, with all the horde, because a key names another player. */
export function mindKeysIf(theyMatter: boolean, ctx: SleepContext & { [MINDS_KEYS]?: boolean }): true {
  ctx[MINDS_KEYS] = theyMatter
  return true
}
