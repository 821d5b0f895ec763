import type { Page } from 'playwright-core'
import type { Document, DocumentNode } from '../../src/index.ts'

/** Milliseconds of processor time on the page's main thread: scripts, style, layout and painting. */
export type Costs = Record<'lift' | 'frame' | 'drop', number>

export const ROOT_ID = 'n0'

/** Each parent has four children. */
export function treeWith(count: number): Document {
  const nodes = Array.from({ length: count }, (_, index): DocumentNode => {
    const children = [1, 2, 3, 4].map((each) => index * 4 + each).filter((each) => each < count)
    return children.length > 0
      ? { id: `n${index}`, type: 'sequence', children: children.map((each) => `n${each}`) }
      : { id: `n${index}`, type: 'wait', params: { seconds: 1 } }
  })
  return { version: 1, name: `tree${count}`, root: ROOT_ID, nodes }
}

/** Drags the root of the open tree, with one move of the mouse in each frame, and undoes that. */
export async function dragRoot(page: Page, frames: number): Promise<Costs> {
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' })
  const drawn = (): Promise<unknown> =>
    page.evaluate('new Promise((go) => requestAnimationFrame(() => setTimeout(go)))')
  async function busyMs(): Promise<number> {
    await drawn()
    const { metrics } = await devTools.send('Performance.getMetrics')
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value
  }
  async function msOf(work: () => Promise<void>): Promise<number> {
    const before = await busyMs()
    await work()
    return (await busyMs()) - before
  }

  const root = page.locator(`.box[data-node="${ROOT_ID}"]`)
  const from = (await root.boundingBox())!
  const [x, y] = [from.x + from.width / 2, from.y + from.height / 2]
  await page.mouse.move(x, y)
  await page.mouse.down()
  const lift = await msOf(() => page.mouse.move(x + 12, y, { steps: 2 }))
  const all = await msOf(async () => {
    for (let frame = 1; frame <= frames; frame++) {
      await page.mouse.move(x + 12 + 2 * frame, y + frame)
      await drawn()
    }
  })
  const drop = await msOf(() => page.mouse.up())
  if ((await root.boundingBox())!.x < from.x + 2 * frames) throw new Error('The root did not follow the mouse.')
  await page.keyboard.press('Control+z')
  await drawn()
  await devTools.detach()
  return { lift, frame: all / frames, drop }
}
