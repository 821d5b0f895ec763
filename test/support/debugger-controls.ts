import { expect } from 'vitest'

export const poll = (read) => expect.poll(read, { timeout: 30_000 })

/** What a user does with the debugger and reads from it, in the editor's page or frame. */
export function controlsOf(find) {
  const button = (name) => find.getByRole('button', { name, exact: true })
  const box = (id) => find.locator(`.box[data-node="${id}"]`)
  return {
    find,
    button,
    box,
    tab: (name) => find.getByRole('tab', { name }).click(),
    async select(id) {
      await button(/^Show the whole tree/).click()
      await box(id).click()
    },
    async watch(eid) {
      await find.getByLabel('Entity id').fill(String(eid))
      await button('Watch').click()
    },
    async setKey(name, text) {
      const field = find.getByRole('textbox', { name, exact: true })
      await field.fill(text)
      await field.press('Enter')
    },
    state: () => find.locator('.debug-state').textContent(),
    panel: () => find.getByRole('tabpanel').textContent(),
    summary: () => find.getByRole('region', { name: 'The watched agent' }).textContent(),
    alert: () => find.locator('[role=alert]:is(.debug-fault, .debug-notice)').textContent(),
    breakpoints: () => find.getByRole('list', { name: 'Breakpoints' }).getByRole('listitem').allTextContents(),
    /** Those of the tick that is shown, by node. */
    statuses: () =>
      find
        .locator('.debug-ring:not([data-status$=earlier])')
        .evaluateAll((rings) =>
          Object.fromEntries(rings.map((ring) => [ring.closest('.box').dataset.node, ring.textContent])),
        ),
  }
}
