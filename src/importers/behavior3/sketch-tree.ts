import { MAX_NODES } from '../../engine/format/index.ts'
import { quote } from '../../engine/base/index.ts'
import { checkDepth, describeCycle, refuse } from '../findings.ts'
import { scalarTypeOf } from '../own/literals.ts'
import { keyOfType, type KeySketch, type TreeSketch } from '../sketch.ts'
import { propertiesOf, type Block } from './blocks.ts'
import { amountOf, error, type Branch, type Rule, type Use } from './built-ins.ts'
import type { Field } from '../field.ts'
import { spreadOut } from './positions.ts'
import { UUID, type Project, type ProjectTree } from './project.ts'

const asText = ({ value }: Field): string => (typeof value === 'string' ? value : JSON.stringify(value))

/** behavior3's editor shows a property's value where a title has its name in angle brackets. */
const labelOf = ({ title, properties }: Block): string =>
  title.replace(/<([^<>]+)>/g, (slot, name: string) => (properties.has(name) ? asText(properties.get(name)!) : slot))

function keyFor({ name, value }: Field): KeySketch {
  const key = keyOfType(name, scalarTypeOf(value)!)
  key.default = value
  return key
}

export function sketchTree(tree: ProjectTree, project: Project): TreeSketch {
  const { job, palette } = project
  const visited = new Set<Block>()
  const lineage: Block[] = []
  /** What the root does not reach cannot behave differently. */
  let isLoose = false

  /** For properties that have nowhere else to go. */
  function describe(description: string, spare: readonly Field[]): string {
    if (spare.length === 0) return description
    const names = spare.map(({ name }) => quote(name)).join(', ')
    if (!isLoose) job.warnings.add(spare[0], `Only the description keeps ${names}, which no node can read there.`)
    return [description, ...spare.map((field) => `${field.name}: ${asText(field)}`)].filter(Boolean).join('\n')
  }

  function builtIn(block: Block, rule: Rule, amount: number | undefined, children: readonly Branch[]): Branch {
    const { name, place } = block
    const warn: Use['warn'] = (message, about) => {
      if (!isLoose) job.warnings.add(about?.place ?? place, message)
    }
    const isDecorator = rule.kind === 'decorator'
    if (isDecorator && children.length > 1) refuse(place, `${name} takes one child, but has ${children.length}.`)
    const { canRun, progress, ...made } =
      isDecorator && children.length === 0 && !isLoose
        ? error({ warn }, `This ${name} has no child, which is an error. `)
        : rule.make({ block, children, amount, warn })
    return {
      sketch: { children: children.map(({ sketch }) => sketch), ...made, place },
      canRun: canRun ?? children.some((child) => child.canRun),
      progress,
    }
  }

  /** With the properties that found no place. */
  function translate(block: Block, children: readonly Branch[]): [Branch, Field[]] {
    const { place } = block
    const properties = [...block.properties.values()]
    const rule = palette.ruleFor(block)
    const amount = rule && amountOf(block, rule)
    if (typeof amount === 'object')
      job.warnings.add(amount, `${quote(amount.value)} is no number, so this ${block.name} is a node for you to write.`)
    else if (rule)
      return [builtIn(block, rule, amount, children), properties.filter(({ name }) => name !== rule.property)]
    const used = project.treeUsedBy(block)
    if (used?.root)
      return [{ sketch: { type: 'subtree', params: { tree: used.name }, place }, canRun: true }, properties]
    if (used) return [{ sketch: job.missingTree(used.name, palette.given(block), place), canRun: true }, []]
    const sketches = children.map(({ sketch }) => sketch)
    return [palette.ownBranch(block, sketches), []]
  }

  /** A block that has been visited already is copied, unless it is its own ancestor. */
  function checkCopy(block: Block): void {
    const parent = lineage.at(-1)!
    if (lineage.includes(block)) {
      const cycle = describeCycle(lineage, block, ({ id }) => id)
      refuse(parent.place, `The nodes form a cycle: ${cycle}. Remove one of these links.`)
    }
    if (++project.copyCount > MAX_NODES)
      refuse(tree.place, `With a copy for each parent, the tree is over the limit of ${MAX_NODES} nodes.`)
  }

  function visit(block: Block, isInCopy = false): Branch {
    const isCopy = visited.has(block)
    if (isCopy) checkCopy(block)
    if (isCopy && !isInCopy && !isLoose)
      job.warnings.add(
        lineage.at(-1)!.place,
        `${quote(block.id)} is a child twice over. Each place gets a copy, and they do not share state as in behavior3.`,
      )
    visited.add(block)
    checkDepth(lineage.push(block), block.place)
    const children = block.children.map((child) => visit(child, isCopy))
    lineage.pop()
    const [branch, spare] = translate(block, children)
    Object.assign(branch.sketch, {
      id: block.id,
      // Our editor shows the id of a node that has no label.
      label: labelOf(block) || (UUID.test(block.id) ? block.name : ''),
      description: describe(block.description, spare),
      position: isCopy ? undefined : block.position,
    })
    return branch
  }

  const properties = [...propertiesOf(tree.place, job.warnings).values()]
  const isKey = ({ value }: Field): boolean => scalarTypeOf(value) !== undefined
  const keys = properties.filter(isKey)
  if (keys.length > 0)
    job.warnings.add(
      keys[0],
      "The tree's properties become blackboard keys. A node that reads one needs it as a param.",
    )
  const description = describe(
    tree.place.get('description').text(),
    properties.filter((field) => !isKey(field)),
  )

  const root = visit(tree.root!).sketch
  isLoose = true
  // What no top reaches is on a cycle or below one, which visiting it reports.
  const loose = [...tree.tops, ...tree.all].flatMap((block) => (visited.has(block) ? [] : visit(block).sketch))
  spreadOut([root, ...loose])
  return { name: tree.name, description, root, loose, keys: keys.map(keyFor), place: tree.place }
}
