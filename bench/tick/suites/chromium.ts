import type { Suite } from '../../suite.ts'
import { small } from './rivals.ts'

export const chromium: Suite = async (settings) => {
  const { hasBrowser, launchBrowser } = await import('../../../test/support/browser.ts')
  if (!hasBrowser) return { table: { 'Not run': { Reason: 'No Chromium was found.' } }, targets: [] }
  const { inChromium } = await import('../in-chromium.ts')
  const browser = await launchBrowser()
  try {
    return await small(
      settings,
      await inChromium(browser),
      `11 nodes in Chromium ${Number.parseInt(browser.version())}`,
    )
  } finally {
    await browser.close()
  }
}
