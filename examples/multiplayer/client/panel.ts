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

export function showDoings(doings: readonly Doing[], { bytes }: View): void {
  write(byId('count'), String(doings.length))
  write(byId('received'), `${(bytes / 1000).toFixed(1)} kB`)
  const body = byId('agents') as HTMLTableSectionElement
  while (body.rows.length > doings.length) body.deleteRow(-1)
  for (const [index, { eid, who, label, colour, health }] of doings.entries()) {
    const row = body.rows[index] ?? body.insertRow()
    for (const [at, text] of [eid, who, label, health].entries()) write(row.cells[at] ?? row.insertCell(), String(text))
    row.cells[2].style.color = colour
  }
}
