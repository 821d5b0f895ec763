// The command holds the games' tokens, so its own port must not let in those who lack them, such as other users.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { join } from 'node:path'
import { KEY_PARAM } from '../../../editor/hosts/protocol.ts'
import { faultIn, messageOf } from '../../../engine/base/index.ts'
import { isSecret, newToken, TOKEN } from '../../../server/access.ts'
import { privateFolder } from '../../../server/notes.ts'
import { Refusal } from '../refusal.ts'

/** The same on each start, so that a page which was left open carries on. */
export function pageKey(): string {
  try {
    const file = join(privateFolder(), 'page-key')
    const kept = existsSync(file) ? readFileSync(file, 'utf8') : ''
    if (TOKEN.test(kept)) return kept
    const key = newToken()
    writeFileSync(file, key, { mode: 0o600 })
    return key
  } catch (error) {
    throw faultIn(undefined, messageOf(error))
  }
}

export function checkKey({ url }: IncomingMessage, key: string): void {
  if (!isSecret(new URLSearchParams(url!.split('?')[1]).get(KEY_PARAM) ?? '', key))
    throw new Refusal(401, 'This editor is attached to a game. Open the whole URL that the command printed.')
}
