import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { treeWith } from '../../bench/dragging/drag.ts'
import { MOST_REAL_BOXES } from '../../src/editor/view/canvas/cargo.ts'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { openEditor } from '../support/editor.ts'

const soon = (read) => expect.poll(read, { timeout: 15_000 })

describe.skipIf(!hasBrowser)('dragging a large branch in Chromium', { timeout: 90_000 }, () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()), 60_000)
  afterAll(() => browser.close())

  /** With the whole tree in view. */
  async function open(tree) {
    const { page, errors, read } = await openEditor(browser, { 'large.tree.json': tree })
    const box = (id) => page.locator(`.box[data-node="${id}"]`)
    await box('n0').click()
    await page.keyboard.press('f')
    await soon(() => page.locator('.box').count()).toBe(tree.nodes.length)
    const centreOf = async (id) => {
      const { x, y, width, height } = await box(id).boundingBox()
      return { x: x + width / 2, y: y + height / 2 }
    }
    return {
      page,
      errors,
      centreOf,
      pickUp: async (id) => {
        const { x, y } = await centreOf(id)
        await page.mouse.move(x, y)
        await page.mouse.down()
        await page.mouse.move(x + 20, y, { steps: 2 })
        await page.locator('.silhouette-boxes').first().waitFor({ state: 'attached' })
        return { x: x + 20, y }
      },
      save: async () => {
        const before = read('large.tree.json')
        await page.keyboard.press('Control+s')
        await soon(() => read('large.tree.json')).not.toBe(before)
        return JSON.parse(read('large.tree.json'))
      },
    }
  }

  /** Where the window shows the corner of each box and both ends of each link, whether real or in a silhouette. */
  const pictureOf = (page) =>
    page.evaluate(() => {
      const partsOf = (selector, pattern) =>
        [...document.querySelectorAll(selector)].flatMap((path) =>
          [...path.getAttribute('d').matchAll(pattern)].map(([, ...numbers]) =>
            [0, 2].slice(0, numbers.length / 2).flatMap((at) => {
              const { x, y } = new DOMPoint(+numbers[at], +numbers[at + 1]).matrixTransform(path.getScreenCTM())
              return [x, y]
            }),
          ),
        )
      const real = [...document.querySelectorAll('.box')].map((box) => box.getBoundingClientRect())
      return {
        boxes: [...real.map(({ x, y }) => [x, y]), ...partsOf('.silhouette-boxes', /M(\S+) ([^h]+)/g)],
        links: partsOf('.react-flow__edge-path, .silhouette-links', /M(\S+) ([^L]+)[^M]*L(\S+) ([^M]+)/g),
      }
    })

  const unmatched = (parts, others) =>
    parts.filter((part) => !others.some((other) => part.every((value, at) => Math.abs(value - other[at]) < 0.2)))

  test('a frame changes few elements, and shows every box and link where the drop puts it', async () => {
    const tree = treeWith(500)
    // It stays behind, far from the root, so its link has to stretch.
    tree.nodes[341].position = { x: -2000, y: -15_000 }
    const { page, errors, pickUp, save } = await open(tree)
    const { x, y } = await pickUp('n0')
    const changed = await page.evaluateHandle(() => {
      const targets = new Set()
      const observer = new MutationObserver((records) => records.forEach(({ target }) => targets.add(target)))
      observer.observe(document.body, { subtree: true, childList: true, attributes: true })
      return targets
    })
    await page.mouse.move(x + 100, y + 9, { steps: 3 })
    await page.evaluate(() => new Promise((go) => requestAnimationFrame(() => setTimeout(go))))
    // For each real box: itself, its mark on the minimap, and the two paths of its link.
    const count = await changed.evaluate(({ size }) => size)
    expect(count).toBeGreaterThan(MOST_REAL_BOXES)
    expect(count).toBeLessThan(5 * MOST_REAL_BOXES)

    const during = await pictureOf(page)
    await page.mouse.up()
    await soon(() => page.locator('.box').count()).toBe(500)
    const after = await pictureOf(page)
    expect([during.boxes.length, during.links.length, after.links.length]).toEqual([500, 499, 499])
    expect([unmatched(after.boxes, during.boxes), unmatched(after.links, during.links)]).toEqual([[], []])
    expect((await save()).nodes.filter(({ position }) => position).map(({ id }) => id)).toEqual(['n0', 'n341'])
    expect(errors).toEqual([])
  })

  test('Escape puts the branch back for the rest of the drag, and the next drag works', async () => {
    const { page, centreOf, pickUp, save } = await open(treeWith(120))
    const start = await centreOf('n0')
    const { x, y } = await pickUp('n0')
    await page.keyboard.press('Escape')
    await page.mouse.move(x + 50, y, { steps: 2 })
    await page.mouse.up()
    await soon(() => page.locator('.box').count()).toBe(120)
    expect([await centreOf('n0'), await page.locator('.selected .box').count()]).toEqual([start, 1])
    expect(await page.title()).not.toContain('•')
    await pickUp('n0')
    await page.mouse.up()
    expect((await save()).nodes.filter(({ position }) => position).map(({ id }) => id)).toEqual(['n0'])
  })

  test('all the boxes of a large selection move alike, and stay selected', async () => {
    const tree = treeWith(120)
    for (const [index, node] of tree.nodes.entries())
      node.position = { x: 300 * (index % 12), y: 200 * Math.floor(index / 12) }
    const { page, pickUp, save } = await open(tree)
    await page.keyboard.press('Control+a')
    await soon(() => page.locator('.selected .box').count()).toBe(120)
    const { x, y } = await pickUp('n50')
    await page.mouse.move(x + 5, y + 5)
    await page.mouse.up()
    await soon(() => page.locator('.selected .box').count()).toBe(120)
    const steps = (await save()).nodes.map(({ position }, index) => {
      const start = tree.nodes[index].position
      return { x: position.x - start.x, y: position.y - start.y }
    })
    expect(Math.min(steps[0].x, steps[0].y)).toBeGreaterThan(0)
    expect(steps).toEqual(Array(120).fill(steps[0]))
  })

  test('a large loose branch marks the box under it, and joins it', async () => {
    const tree = treeWith(200)
    tree.nodes[0].children.shift()
    const { page, centreOf, pickUp, save } = await open(tree)
    const target = await centreOf('n2')
    await pickUp('n1')
    // The drag began only after the first half of the way that `pickUp` went.
    await page.mouse.move(target.x + 10, target.y, { steps: 3 })
    await page.locator('.drop-target [data-node="n2"]').waitFor()
    await page.mouse.up()
    expect((await save()).nodes[2].children.at(-1)).toBe('n1')
  })
})
