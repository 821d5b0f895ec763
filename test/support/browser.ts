import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']

const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)))
const executablePath = process.env.CHROMIUM_PATH || onPath.find(existsSync)

if (!executablePath) {
  const notice = 'No Chromium was found. Put one on PATH, or set CHROMIUM_PATH.'
  if (process.env.CI) throw new Error(notice)
  process.stderr.write(`\nSKIPPING THE BROWSER TESTS. ${notice}\n\n`)
}

export const hasBrowser = Boolean(executablePath)

/** With WebGL in software, since test machines have no GPU. */
export const launchBrowser = (moreArgs: string[] = []) =>
  chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', ...moreArgs],
  })
