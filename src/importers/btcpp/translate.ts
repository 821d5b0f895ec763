import { quote } from '../../engine/base/index.ts'
import type { Translate } from '../job.ts'
import type { KeySketch } from '../sketch.ts'
import { isNumeric } from '../type-cell.ts'
import { readFiles } from './files.ts'
import { translateNode } from './nodes/node.ts'
import { typeParams } from './nodes/own.ts'
import { enterTree } from './nodes/subtree.ts'
import { Project, type Tree } from './project.ts'

/** Scripts can name enums that C++ registers, whose values are in no file. They are told from keys by their capitals. */
function settleConstants({ trees, written, enumNames, contents, job }: Project): void {
  const isConstant = (name: string): boolean =>
    (/^[A-Z][A-Z\d_]+$/.test(name) || enumNames.has(name)) && !written.has(name)
  const numbers = new Map<string, number>()
  for (const { scope } of trees) {
    const constants = [...scope!.reads].filter(([name]) => isConstant(name))
    if (constants.length === 0) continue
    for (const [name] of constants) if (!numbers.has(name)) numbers.set(name, numbers.size + 1)
    const names = constants.map(([name]) => name).join(', ')
    job.warnings.add(
      constants[0][1],
      `Nothing sets ${names}. An enum's name becomes a key with a made-up value, so give it its own as a default.`,
    )
  }
  // Values that differ keep right all trees that only compare the names.
  for (const [name, key] of trees.flatMap(({ scope }) => [...scope!.named]).filter(([name]) => numbers.has(name))) {
    contents.noteWhole(key)
    if (key.cell.type === 'object') key.cell.suggest('f64')
    if (isNumeric(key.cell.type) && key.cell.require('f64')) key.default = numbers.get(name)
    else if (key.cell.type === 'string' && key.cell.require('string')) key.default = name
  }
}

/** Gives each tree's keys. */
function settle(project: Project): KeySketch[][] {
  const { trees, contents, later } = project
  const run = (...stages: (() => void)[][]): void => {
    for (const stage of stages) for (const work of stage) work()
  }
  contents.gather(trees.flatMap(({ scope }) => [...scope!.named.values()]))
  run(later.pointers, later.literals, later.uses)
  typeParams(project)
  run(later.ports, later.switches)
  settleConstants(project)
  run(later.guesses, later.mappings)
  const keys = trees.map(({ scope }) => scope!.finish())
  contents.gather(keys.flat())
  run(later.shapes)
  return keys
}

/** The first file that has trees, or that names one, decides. */
function chooseMain(project: Project, outermost: readonly Tree[]): Tree | undefined {
  for (const file of project.files) {
    const id = file.root.attributes.get('main_tree_to_execute')
    const named = id ? project.find(id, file) : undefined
    if (named && (file === project.files[0] || outermost.includes(named))) return named
    if (id && !named)
      project.job.warnings.add(file.root.place, `The main tree ${quote(id)} is empty or defined elsewhere.`)
    const own = outermost.filter((tree) => tree.file === file)
    if (own.length > 0) return own.find(({ name }) => /main/i.test(name)) ?? own[0]
  }
  return project.trees[0]
}

export const translateBtcpp: Translate = (files, job) => {
  const project = new Project(
    readFiles(
      files.map(({ source }) => source),
      job,
    ),
    job,
  )
  const outermost = project.outermost()
  for (const tree of [...outermost, ...project.trees])
    enterTree({ project, tree, depth: 1, skip: {}, isHaltable: false, translate: translateNode }, false)
  const keys = settle(project)
  const trees = project.trees.map(({ name, element, root }, at) => ({
    name,
    description: element.attributes.get('_description') ?? element.attributes.get('description'),
    root: root!,
    keys: keys[at],
    place: element.place,
  }))
  return { trees, main: chooseMain(project, outermost)?.name }
}
