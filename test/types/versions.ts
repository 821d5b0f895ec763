import { compileTree, reloadTree, validateTree } from 'hordetree'
import old from '../data/frozen/version-0.tree.json' with { type: 'json' }

compileTree(old, { subtrees: [old] })
validateTree(old)
reloadTree({}, old)

// @ts-expect-error It is no tree of any version.
compileTree({ treeName: 'old' })
