// A game that listens leaves a note in a folder that only its user can read. So the command finds it with no address,
// also after a restart has changed its port and token.
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { newToken } from './access.ts'

export interface Note {
  address: string
  /** The game's working folder. */
  folder: string
}

const NOTE_NAME = /^(\d+)-\w+\.json$/
const OTHERS_RIGHTS = 0o077

/** Windows has no user ids, and a temporary folder for each user. */
export function privateFolder(): string {
  const user = process.getuid?.()
  const folder = join(tmpdir(), `hordetree-user-${user ?? 'own'}`)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const stats = lstatSync(folder)
  if (user !== undefined && (!stats.isDirectory() || stats.uid !== user || stats.mode & OTHERS_RIGHTS))
    throw new Error(`Other users can reach ${folder}, so it cannot hold a token. Remove it, or set TMPDIR.`)
  return folder
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Removes those of games that were killed, and so could not do that themselves. */
export function readNotes(): Note[] {
  const folder = privateFolder()
  return readdirSync(folder).flatMap((name) => {
    const pid = NOTE_NAME.exec(name)?.[1]
    if (pid === undefined) return []
    try {
      if (isRunning(Number(pid))) return JSON.parse(readFileSync(join(folder, name), 'utf8')) as Note
      rmSync(join(folder, name))
    } catch {
      // Its game, or another reader, has just removed it.
    }
    return []
  })
}

/** Returns a function that removes it, as the end of the process does too. */
export function leaveNote(address: string): () => void {
  // Or each restart with no command running would leave one more behind.
  readNotes()
  const file = join(privateFolder(), `${process.pid}-${newToken()}.json`)
  writeFileSync(file, JSON.stringify({ address, folder: process.cwd() } satisfies Note), { mode: 0o600 })
  const remove = (): void => {
    process.off('exit', remove)
    rmSync(file, { force: true })
  }
  process.on('exit', remove)
  return remove
}
