import { quote } from '../../engine/format/wording.ts'
import type { Translate } from '../job.ts'
import { readFiles } from './files.ts'
import { translateNode } from './nodes/node.ts'
import { typeParams } from './nodes/own.ts'
import { enterTree } from './nodes/subtree.ts'
import { Project, type Tree } from './project.ts'

/** Scripts can name enums that C++ registers, whose values are in no file. They are told from keys by their capitals. */
function settleConstants({ trees, written, job }: Project): void {
  for (const { scope } of trees) {
    const constants = [...scope!.reads].filter(([name]) => /^[A-Z][A-Z\d_]+$/.test(name) && !written.has(name))
    if (constants.length === 0) continue
    for (const { cell } of constants.map(([name]) => scope!.key(name))) if (cell.type === 'object') cell.suggest('f64')
    const names = constants.map(([name]) => name).join(', ')
    job.warnings.add(
      constants[0][1],
      `Nothing sets ${names}. An enum's name becomes a key, so give it its value as a default.`,
    )
  }
}

function settleTypes(project: Project): void {
  const { literals, ports, switches, guesses, shapes } = project.later
  for (const work of literals) work()
  typeParams(project)
  for (const work of [...ports, ...switches]) work()
  settleConstants(project)
  for (const work of [...guesses, ...shapes]) work()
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
    enterTree({ project, tree, depth: 1, onSkip: undefined, isHaltable: false, translate: translateNode }, false)
  settleTypes(project)
  const trees = project.trees.map(({ name, element, root, scope }) => ({
    name,
    description: element.attributes.get('_description') ?? element.attributes.get('description'),
    root: root!,
    keys: scope!.finish(),
    place: element.place,
  }))
  return { trees, main: chooseMain(project, outermost)?.name }
}
