import { quote } from '../../engine/base/index.ts'
import { refuse } from '../findings.ts'
import { nameFromFile, takeName } from '../tree-names.ts'
import type { Definition } from './definition.ts'

/** The roots of all the files: their names as trees, and which of them a branch means. */
export class Roots {
  /** Those that are not empty, the unnamed first. */
  readonly names = new Map<Definition, string>()
  private readonly byFile = new Map<unknown, Map<string | undefined, Definition>>()
  private readonly byName = new Map<string, Definition>()

  constructor(roots: readonly Definition[]) {
    for (const root of roots) {
      const { name, place } = root
      const inFile = this.byFile.get(place.source) ?? new Map<string | undefined, Definition>()
      if (inFile.has(name))
        refuse(
          place,
          name === undefined
            ? 'This is a second root without a name. Name all but the main one.'
            : `Two roots are named ${quote(name)}. Rename one.`,
        )
      this.byFile.set(place.source, inFile.set(name, root))
    }

    const filled = roots.filter(({ children }) => children.length > 0)
    const unnamed = filled.filter(({ name }) => name === undefined)
    const named = filled.filter(({ name }) => name !== undefined)
    for (const root of unnamed) this.names.set(root, '')
    const taken = new Set<string>()
    for (const root of [...named, ...unnamed]) {
      const wanted = root.name ?? nameFromFile(root.place.source)
      this.names.set(root, takeName(wanted, taken))
      if (!this.byName.has(wanted)) this.byName.set(wanted, root)
    }
  }

  /** Its own file comes first. Another file's main root goes by that file's name, like a registered subtree. */
  targetOf({ name, place }: Definition): Definition | undefined {
    const inFile = this.byFile.get(place.source)!
    const root = inFile.get(name) ?? this.byName.get(name!)
    return root && this.names.has(root) && root !== inFile.get(undefined) ? root : undefined
  }
}
