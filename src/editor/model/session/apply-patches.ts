import type { Patch } from 'immer'
import type { Document } from '../../../engine/index.ts'
import { setField } from '../../../engine/base/index.ts'

/**
 * Immer's own `applyPatches` refuses paths through a key named `constructor` or `__proto__`, and it clones each value,
 * after which every box would be drawn again.
 */
export function applyPatches<T extends object>(base: T, patches: readonly Patch[]): T {
  const copies = new Set<object>()
  function writable(part: object): object {
    const copy = copies.has(part) ? part : Array.isArray(part) ? [...(part as unknown[])] : { ...part }
    copies.add(copy)
    return copy
  }

  const top = writable(base)
  for (const { op, path, value } of patches) {
    let holder = top
    for (const name of path.slice(0, -1)) {
      const inner = writable(Reflect.get(holder, name) as object)
      setField(holder, String(name), inner)
      holder = inner
    }
    const name = path.at(-1)!
    if (Array.isArray(holder) && op === 'add') holder.splice(Number(name), 0, value)
    else if (Array.isArray(holder) && op === 'remove') holder.splice(Number(name), 1)
    else if (op === 'remove') Reflect.deleteProperty(holder, name)
    else setField(holder, String(name), value)
  }
  return top as T
}

/** Puts a whole tree at a path, or takes it away. */
export const replacing = (path: string, value: Document | undefined): Patch =>
  value ? { op: 'replace', path: [path], value } : { op: 'remove', path: [path] }
