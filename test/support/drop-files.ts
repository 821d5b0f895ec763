import { join } from 'node:path'
import { folderWith } from './commands.ts'

/** Holds real files over an element through the browser's own drag, so that a drop nobody takes has its usual effect. */
export async function holdFiles(locator, files, { names = Object.keys(files), items = [] } = {}) {
  const { cwd } = folderWith(files)
  const page = locator.page()
  const { x, y, width, height } = await locator.boundingBox()
  const devtools = await page.context().newCDPSession(page)
  const data = { items, files: names.map((name) => join(cwd, name)), dragOperationsMask: 1 }
  const send = (type) => devtools.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data })
  await send('dragEnter')
  await send('dragOver')
  return {
    drop: () => send('drop'),
    leave: () => devtools.send('Input.dispatchDragEvent', { type: 'dragOver', x: -9, y: -9, data }),
  }
}

export const dropFiles = async (...what) => (await holdFiles(...what)).drop()
