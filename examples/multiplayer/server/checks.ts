import { ServerError } from '@colyseus/core'
import type { Point } from 'hordetree/navigation'
import { SIZE } from '../game/level.ts'
import { Refusal, type JoinOptions } from '../protocol.ts'

/** Colyseus lets the pages of any site call it. A client that is no browser sends no origin. */
export function checkOrigin(headers: Headers): void {
  const origin = headers.get('origin')
  if (origin !== null && origin.replace(/^https?:\/\//, '') !== headers.get('host'))
    throw new ServerError(Refusal.OtherSite, "Only this server's own page may join.")
}

export function checkJoinOptions(options: Partial<JoinOptions> | null): void {
  // The name becomes a folder's, and a part of a key in Redis.
  if (typeof options?.world !== 'string' || !/^[a-z0-9-]{1,32}$/.test(options.world))
    throw new ServerError(Refusal.BadOptions, "A room's name is 1 to 32 small letters, digits and hyphens.")
  if (!Number.isSafeInteger(options.secret))
    throw new ServerError(Refusal.BadOptions, "A player's secret is a whole number.")
}

const isInLevel = (value: unknown): value is number => typeof value === 'number' && value >= 0 && value <= SIZE

export function readPlace(message: unknown): Point | undefined {
  const { x, y } = (message ?? {}) as Record<string, unknown>
  return isInLevel(x) && isInLevel(y) ? { x, y } : undefined
}
