import type { Warnings } from '../findings.ts'
import { isSubtreeTag, KINDS, typeOf } from './models.ts'
import { descendants, type Element } from './xml.ts'

// Files from version 2 and the first releases of version 3 are still in use.

const RESUMES =
  'In releases with "FallbackStar", "Sequence" and "Fallback" began again on each tick. Here all three resume.'

function renameType(element: Element, type: string): void {
  if (KINDS.has(element.tag)) element.attributes.set('ID', type)
  else element.tag = type
}

function renamePort({ attributes }: Element, early: string, port: string): void {
  if (!attributes.has(early) || attributes.has(port)) return
  attributes.set(port, attributes.get(early)!)
  attributes.delete(early)
}

/** `<remap internal="a" external="b"/>` inside a subtree's use is today's `a="{b}"`. */
function liftRemappings(use: Element): void {
  use.children = use.children.filter(({ tag, attributes }) => {
    const [internal, external] = [attributes.get('internal'), attributes.get('external')]
    if (tag !== 'remap' || !internal || !external || use.attributes.has(internal)) return true
    use.attributes.set(internal, `{${external}}`)
    return false
  })
}

/** Rewrites a file's trees in today's spelling. */
export function modernise(root: Element, warnings: Warnings): void {
  for (const tree of root.children.filter(({ tag }) => tag === 'BehaviorTree')) {
    for (const element of descendants(tree)) {
      const type = typeOf(element)
      if (type === 'ParallelNode' && element.attributes.has('threshold')) renameType(element, 'Parallel')
      if (type === 'FallbackStar') {
        renameType(element, 'Fallback')
        warnings.add(element.place, RESUMES)
      }
      if (type === 'SetBlackboard') renamePort(element, 'key', 'output_key')
      if (isSubtreeTag(element.tag)) liftRemappings(element)
    }
  }
}
