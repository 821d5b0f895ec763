import { checkDepth, describeCycle, refuse } from '../findings.ts'
import type { Job, Translate } from '../job.ts'
import type { NodeSketch, Place, TreeSketch } from '../sketch.ts'
import { TypeCell } from '../type-cell.ts'
import { withAttributes, type UseFunction } from './attributes.ts'
import { flatten, Property, type Definition } from './definition.ts'
import { callsOf, Functions } from './functions.ts'
import { Keys } from './keys.ts'
import { BUILT_INS, sketch } from './nodes.ts'
import { readJsonRoots } from './json-roots.ts'
import { readMdsl } from './read-mdsl.ts'
import { Roots } from './roots.ts'

interface Tree {
  sketch: TreeSketch
  keys: Keys
  /** How many levels it takes at least, with its subtrees. */
  height: number
}

/** Translates a subtree at its first use, since the user must know which properties to hand it. */
class Translator {
  private readonly functions: Functions
  private readonly cells = new Map<string, TypeCell>()
  private readonly subtrees: Set<Definition | undefined>
  private readonly trees = new Map<Definition, Tree>()
  /** The roots that are being translated, each used by the one before. */
  private readonly open: Definition[] = []

  constructor(
    private readonly roots: Roots,
    private readonly job: Job,
  ) {
    const nodes = [...roots.names.keys()].flatMap((root) => flatten(root))
    const calls = nodes.flatMap(callsOf)
    const branches = nodes.filter(({ type }) => type === 'branch')
    const missing = branches.filter((branch) => !roots.targetOf(branch)).map(({ name }) => name!)
    this.functions = new Functions(calls, missing, job)
    this.subtrees = new Set(branches.map((branch) => roots.targetOf(branch)))
    for (const arg of calls.flatMap(([, { args }]) => args))
      if (arg instanceof Property) this.cells.set(arg.name, new TypeCell())
  }

  tree(root: Definition, depth: number): Tree {
    const known = this.trees.get(root)
    if (known) return known
    const isSubtree = this.subtrees.has(root)
    const [attribute] = Object.values(root.attributes)
    if (isSubtree && attribute)
      this.job.warnings.add(
        root.place,
        'Mistreevous skips the guards and callbacks of a root that a branch uses. Here they apply.',
      )
    const keys = new Keys(this.cells, isSubtree)
    this.open.push(root)
    const top = this.node(root, keys, depth)
    this.open.pop()
    const drawn = { name: this.roots.names.get(root)!, root: top, keys: keys.all, place: root.place }
    const tree = { sketch: drawn, keys, height: this.heightOf(root) - 1 }
    this.trees.set(root, tree)
    return tree
  }

  private heightOf(node: Definition): number {
    const target = node.type === 'branch' && this.roots.targetOf(node)
    if (target) return 1 + (this.trees.get(target)?.height ?? 0)
    return 1 + node.children.reduce((most, child) => Math.max(most, this.heightOf(child)), 0)
  }

  private node(node: Definition, keys: Keys, depth: number): NodeSketch {
    const { type, place } = node
    const { warnings } = this.job
    checkDepth(depth, place)
    const use: UseFunction = (role, { name, args, place }, children = []) => {
      const given = args.map((arg, index) => [`arg${index + 1}`, this.argument(arg, keys, place)] as const)
      return this.functions.find(role, name)!.node(given, children, place)
    }
    if (type === 'action' || type === 'condition') return withAttributes(node, use(type, node.call!), use, warnings)
    if (type === 'branch') return withAttributes(node, this.branch(node, keys, depth), use, warnings)
    const children = node.children.map((child) => this.node(child, keys, depth + 1))
    return withAttributes(node, BUILT_INS[type](node, children, keys, warnings), use, warnings)
  }

  private argument(arg: unknown, keys: Keys, place: Place): unknown {
    if (arg instanceof Property) return keys.property(arg.name)
    if (arg === null) this.job.warnings.add(place, 'The argument null arrives as undefined.')
    // JSON has no -0.
    if (arg !== Infinity && arg !== -Infinity) return arg === 0 ? 0 : arg
    this.job.warnings.add(place, `A tree file cannot hold ${arg}, so the nearest finite number takes its place.`)
    return Math.sign(arg) * Number.MAX_VALUE
  }

  private branch(branch: Definition, keys: Keys, depth: number): NodeSketch {
    const { place } = branch
    const target = this.roots.targetOf(branch)
    if (!target) return this.job.missingTree(branch.name!, [], place)
    if (this.open.includes(target)) return this.cycle(target, place)
    const { sketch: subtree, keys: inner, height } = this.tree(target, depth)
    // Here already, since a long chain hands every property up through every link.
    checkDepth(depth + height, place)
    return { ...sketch(place, 'subtree', [], { tree: subtree.name, ...keys.mapInto(inner) }), id: subtree.name }
  }

  /** Mistreevous lets roots that it never reaches go in a circle, so those must not hold up the main tree. */
  private cycle(target: Definition, place: Place): NodeSketch {
    const { open, roots } = this
    const fault = `The branches form a cycle: ${describeCycle(open, target, (root) => roots.names.get(root)!)}.`
    const [main] = roots.names.keys()
    if (open[0].name === undefined || main.name !== undefined) refuse(place, `${fault} Remove one of them.`)
    this.job.warnings.add(place, `${fault} The main tree does not reach it, so this branch just fails.`)
    return sketch(place, 'fail')
  }
}

export const translateMistreevous: Translate = (files, job) => {
  const definitions = files.flatMap(({ source, json }) =>
    json === undefined ? readMdsl(source, job.warnings) : readJsonRoots(json, source, job.warnings),
  )
  for (const { children, place } of definitions)
    if (children.length === 0) job.warnings.add(place, 'This root is empty, and is left out.')
  const roots = new Roots(definitions)
  const translator = new Translator(roots, job)
  return { trees: Array.from(roots.names.keys(), (root) => translator.tree(root, 0).sketch) }
}
