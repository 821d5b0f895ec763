import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync)
}

// Programs that some tests need, and npm does not install. Those tests are skipped by the export that `flag` names.

export const CHROMIUM = {
  name: 'Chromium',
  flag: 'hasBrowser',
  path: process.env.CHROMIUM_PATH || findOnPath('chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'),
  remedy: 'Put chromium on PATH (on Debian: apt install chromium), or set CHROMIUM_PATH to a Chrome or Chromium.',
}

export const REDIS = {
  name: 'Redis',
  flag: 'hasRedis',
  path: findOnPath('redis-server'),
  remedy: 'Put redis-server on PATH (on Debian: apt install redis-server).',
}

export const NEEDED_PROGRAMS = [CHROMIUM, REDIS]

/** In CI a missing program is an error, so that no test is skipped there. */
export function isInstalled({ name, path, remedy }: (typeof NEEDED_PROGRAMS)[number]): boolean {
  if (!path && process.env.CI) throw new Error(`${name} was not found. ${remedy}`)
  return Boolean(path)
}
