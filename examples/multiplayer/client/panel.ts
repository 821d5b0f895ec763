import type { View } from './connection.ts'
import type { Doing } from './doing.ts'

export const byId = (id: string): HTMLElement => document.getElementById(id)!

function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text
}

export function showStatus(text: string, isLive: boolean): void {
  write(byId('status'), text)
  document.body.classList.toggle('live', isLive)
}

/** Rows are used again, so that one's tooltip stays open while frames come. */
export function showDoings(doings: readonly Doing[], { traffic }: View): void {
  write(byId('count'), String(doings.length))
  for (const [name, bytes] of Object.entries(traffic)) write(byId(name), `${(bytes / 1000).toFixed(1)} kB`)
  const body = byId('enemies') as HTMLTableSectionElement
  while (body.rows.length > doings.length) body.deleteRow(-1)
  for (const [index, { eid, tree, label, path, colour, keys }] of doings.entries()) {
    const row = body.rows[index] ?? body.insertRow()
    const health = typeof keys.health === 'number' ? String(Math.ceil(keys.health)) : ''
    for (const [at, text] of [String(eid), tree, label, health].entries())
      write(row.cells[at] ?? row.insertCell(), text)
    row.cells[2].style.color = colour
    row.title = path
  }
}
