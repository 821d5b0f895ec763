/** A key as `Action.keys` spells it. */
export function nameOfKey({ key, code }: KeyboardEvent): string {
  // On a Cyrillic or Greek keyboard, shortcuts go by the key's place.
  if (/^[^\0-\x7f]$/.test(key) && code.startsWith('Key')) return code.slice(3)
  return key === ' ' ? 'Space' : key === '+' ? 'Plus' : key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '')
}
