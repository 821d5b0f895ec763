import { chromium } from 'playwright-core'
import { CHROMIUM, isInstalled } from './needed-programs.ts'

export const hasBrowser = isInstalled(CHROMIUM)

/** With WebGL in software, since test machines have no GPU. */
export const launchBrowser = (moreArgs: string[] = []) =>
  chromium.launch({
    executablePath: CHROMIUM.path,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', ...moreArgs],
  })
