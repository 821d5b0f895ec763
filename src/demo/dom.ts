export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind

/** `text` is always shown as text. `variables` become CSS custom properties. */
export function element(tag: string, text: string, variables: Record<string, string | number> = {}): HTMLElement {
  const made = document.createElement(tag)
  made.textContent = text
  for (const [name, value] of Object.entries(variables)) made.style.setProperty(`--${name}`, String(value))
  return made
}
