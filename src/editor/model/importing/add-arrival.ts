import { produce } from 'immer'
import { countOf, quote } from '../../../engine/base/index.ts'
import type { Document, Problem } from '../../../engine/index.ts'
import { takeName, takePath } from '../../../importers/tree-names.ts'
import { isEqual } from '../is-equal.ts'
import { subtreeOf, type NodeTypes } from '../node-types.ts'
import { Refusal } from '../refusal.ts'
import { addTrees, pathFor } from '../session/files.ts'
import { openFile } from '../session/navigation.ts'
import { pathsIn, tell, treeAt, type Change, type ImportReport, type State } from '../session/state.ts'
import { hiddenBuiltIns } from './hidden-built-ins.ts'
import type { Arrival } from './read-arrival.ts'

/** A new name is none that a tree has, nor one that a subtree node is waiting for. */
function freeNames({ trees, types }: State, arriving: readonly Document[]): string[] {
  const present = new Set(Object.values(trees).map(({ name }) => name))
  const mentioned = new Set(
    [...Object.values(trees), ...arriving].flatMap(({ name, nodes }) => [
      name,
      ...nodes.flatMap((node) => subtreeOf(types, node) ?? []),
    ]),
  )
  return arriving.map(({ name }) => {
    const free = present.has(name) ? takeName(name, mentioned) : name
    present.add(free)
    return free
  })
}

/** Of two arriving trees with one name, its uses mean the first. */
function renamed(documents: readonly Document[], names: readonly string[], types: NodeTypes): Document[] {
  const newNames = new Map(documents.map(({ name }, index) => [name, names[index]] as const).reverse())
  return documents.map((document, index) =>
    produce(document, (draft) => {
      draft.name = names[index]
      for (const node of draft.nodes) {
        const used = subtreeOf(types, node)
        if (used !== undefined && newNames.has(used)) node.params!.tree = newNames.get(used)
      }
    }),
  )
}

function freePaths(state: State, names: readonly string[]): string[] {
  const taken = new Set(pathsIn(state).map((path) => path.toLowerCase()))
  return names.map((name) => takePath((suffix) => pathFor(state, name, suffix), taken))
}

/** A report lasts while one of its trees does, so it goes and comes back with undo and redo. */
export const shownReports = (state: State): ImportReport[] =>
  state.imports.filter(({ paths }) => paths.length === 0 || paths.some((path) => treeAt(state, path)))

export const reportFailure =
  (problems: readonly Problem[]): Change =>
  (state) => ({
    ...state,
    imports: [
      { title: 'Nothing was imported', paths: [], problems },
      ...state.imports.filter(({ paths }) => paths.length > 0),
    ],
  })

export const dismiss =
  (report: ImportReport): Change =>
  (state) => ({ ...state, imports: state.imports.filter((each) => each !== report) })

/** Adds the trees as one command, under names and paths that are free, and reports on them. */
export const addArrival =
  ({ trees, warnings, stubs }: Arrival, fileNames: readonly string[]): Change =>
  (state) => {
    if (!state.isLoaded) throw new Refusal('Nothing can be imported until the trees here have loaded.')
    const documents = trees.map(({ document }) => document)
    const twins = documents.map((document) => pathsIn(state).find((path) => isEqual(treeAt(state, path), document)))
    if (trees.every(({ original }, index) => original !== undefined && twins[index] !== undefined))
      return tell(`${twins[0]} is here already.`)(openFile(twins[0]!)(state))

    const names = freeNames(state, documents)
    const paths = freePaths(state, names)
    const renames = documents.flatMap(({ name }, index): Problem[] => {
      const message = `There is a tree named ${quote(name)} already, so the new one is ${quote(names[index])}.`
      return name === names[index] ? [] : [{ severity: 'warning', message }]
    })
    const source = fileNames.length === 1 ? fileNames[0] : countOf(fileNames.length, 'file')
    const title = `Imported ${countOf(trees.length, 'tree')} from ${source}`
    const added = renamed(documents, names, state.types)
    const problems = [...renames, ...hiddenBuiltIns(Object.values(state.trees), added), ...warnings]
    const next = addTrees(`Import ${source}`, added, paths)(state)
    return {
      ...next,
      imports: [{ title, paths, problems, stubs }, ...next.imports],
      originals: new Map([...next.originals, ...paths.map((path, index) => [path, trees[index].original] as const)]),
    }
  }
