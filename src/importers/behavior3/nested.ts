import { isRecord, quote } from '../../engine/base/index.ts'
import { Source } from '../../engine/format/index.ts'
import { checkDepth } from '../findings.ts'
import type { Job } from '../job.ts'
import { KeySketch, type NodeSketch, type TreeSketch } from '../sketch.ts'
import { nameFromFile, takeName } from '../tree-names.ts'
import { nameOf, propertiesOf } from './blocks.ts'
import type { Field } from '../field.ts'

// behavior3lua and behavior3-ts share only a name with behavior3. Their editor nests the nodes, and their rules differ.

export const isNested = (tree: Field): boolean => isRecord(tree.get('root').value) && !tree.get('nodes').isGiven

const COMPOSITES = new Map([
  ['Sequence', 'sequence'],
  ['Selector', 'selector'],
  ['Parallel', 'parallel'],
])
const DECORATORS = new Map([
  ['Not', 'invert'],
  ['Invert', 'invert'],
  ['Inverter', 'invert'],
  ['AlwaysSuccess', 'forceSuccess'],
  ['AlwaysFail', 'forceFailure'],
  ['AlwaysFailure', 'forceFailure'],
])

/** These read variables by name, from an expression in their arguments. */
const EVALUATING = new Set(['Check', 'Calculate'])

interface NestedTree {
  name: string
  place: Field
  keys: Set<KeySketch>
  uses: Set<NestedTree>
}

/** All the trees of an agent see the same variables, so a tree declares those of its subtrees too. */
function keysSeenBy(tree: NestedTree): KeySketch[] {
  const reached = new Set([tree])
  for (const user of reached) for (const used of user.uses) reached.add(used)
  return [...new Set([...reached].flatMap(({ keys }) => [...keys]))]
}

export function sketchNested(places: readonly Field[], names: Set<string>, job: Job): TreeSketch[] {
  const variables = new Map<string, KeySketch>()
  const trees = places.map((place): NestedTree => {
    const name = takeName(place.get('name').text().trim() || nameFromFile(place.source), names)
    return { name, place, keys: new Set(), uses: new Set() }
  })

  /** `input` and `output` list variables, which become the params `input1`, `input2` and so on. */
  function* variablesOf(node: Field, list: 'input' | 'output', tree: NestedTree): Generator<[string, KeySketch]> {
    for (const [index, field] of node.get(list).members().entries()) {
      const [variable, param] = [field.text(), `${list}${index + 1}`]
      if (!variable) continue
      // The param "tree" of a subtree's use is taken.
      const name = variable.replace(/^tree_*$/, '$&_')
      if (!variables.has(name)) variables.set(name, new KeySketch(name))
      tree.keys.add(variables.get(name)!)
      job.own(nameOf(node)).param(param).isWritten = list === 'output'
      yield [param, variables.get(name)!]
    }
  }

  /** A path counts from a folder that the file does not name, so it is looked for among the given files. */
  function subtree(path: Field, tree: NestedTree): NodeSketch {
    const ending = `/${path.text()}`.replaceAll('\\', '/')
    const used = trees.find(({ place }) => `/${place.source.fileName}`.replaceAll('\\', '/').endsWith(ending))
    if (!used) return job.missingTree(nameFromFile(new Source('', ending)), [], path)
    tree.uses.add(used)
    const params = (): Record<string, unknown> => ({
      tree: used.name,
      ...Object.fromEntries(keysSeenBy(used).map(({ name }) => [name, { key: name }])),
    })
    return { type: 'subtree', params, place: path }
  }

  function translate(node: Field, children: readonly NodeSketch[], tree: NestedTree): NodeSketch {
    const name = nameOf(node)
    const args = [...propertiesOf(node, job.warnings).values(), ...node.get('args').members()]
    if (EVALUATING.has(name))
      job.warnings.add(node, `The expression of this ${quote(name)} stays text. Give the node its variables as params.`)
    const given = [
      ...args.filter(({ isGiven }) => isGiven).map((arg) => [arg.name, arg.value] as const),
      ...variablesOf(node, 'input', tree),
      ...variablesOf(node, 'output', tree),
    ]
    const type = COMPOSITES.get(name) ?? (children.length === 1 ? DECORATORS.get(name) : undefined)
    if (!type || given.length > 0) {
      if (type)
        job.warnings.add(node, `Our ${type} takes no arguments, so this ${quote(name)} is a node for you to write.`)
      return job.own(name).node(given, children, node)
    }
    // Its Parallel waits for all the children, and succeeds however they end.
    const forced = (child: NodeSketch): NodeSketch => ({ type: 'forceSuccess', children: [child], place: node })
    return { type, children: type === 'parallel' ? children.map(forced) : children, place: node }
  }

  function sketch(tree: NestedTree): TreeSketch {
    const loose: NodeSketch[] = []
    function visit(node: Field, depth: number): NodeSketch {
      checkDepth(depth, node)
      const path = node.get('path')
      const isUse = depth > 1 && path.text() !== ''
      const children: NodeSketch[] = []
      for (const child of isUse ? [] : [...node.get('children').members(), node.get('child')]) {
        if (!child.isGiven) continue
        const branches = child.get('disabled').value === true ? loose : children
        branches.push(visit(child, depth + 1))
      }
      const made = isUse ? subtree(path, tree) : translate(node, children, tree)
      return {
        ...made,
        id: node.get('id').text() || undefined,
        label: node.get('desc').text() || node.get('title').text(),
      }
    }
    const { name, place } = tree
    return { name, description: place.get('desc').text(), root: visit(place.get('root'), 1), loose, place }
  }

  return trees.map(sketch).map((sketched, index) => ({ ...sketched, keys: keysSeenBy(trees[index]) }))
}
