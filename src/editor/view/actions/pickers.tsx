import type { DocumentNode } from '../../../engine/index.ts'
import { describeParams } from '../../model/describe-params.ts'
import { addNode, wrapNodes, type Place } from '../../model/edits/add.ts'
import { whyNotLink } from '../../model/edits/links.ts'
import { reparent } from '../../model/edits/rearrange.ts'
import { lookOf } from '../../model/node-types.ts'
import { outlineOf, titleOf, topmost, type Item } from '../../model/outline.ts'
import { paletteFor, type Choice, type PaletteEntry } from '../../model/palette.ts'
import { extract } from '../../model/session/extract.ts'
import { addTrees, emptyTree } from '../../model/session/files.ts'
import { edit } from '../../model/session/history.ts'
import { openFile, seek } from '../../model/session/navigation.ts'
import { openTree, pathsIn, treeAt, type State } from '../../model/session/state.ts'
import { NamePrompt } from '../dialogs/name-prompt.tsx'
import { Picker } from '../dialogs/picker.tsx'
import type { Shell } from '../shell.ts'

const entriesIn = (state: State): PaletteEntry[] =>
  paletteFor(openTree(state)!, Object.values(state.trees), state.types, state.nodes !== undefined)

const itemsIn = (state: State): Item[] => [...outlineOf(openTree(state)!).items.values()]

const choiceOf = ({ id, node }: Item, { types }: State): Choice & { id: string } => ({
  id,
  name: titleOf(node),
  description: [node.label && id, node.type, describeParams(node)].filter(Boolean).join(' · '),
  look: lookOf(types, node),
})

export function add({ session, canvas }: Shell, template: DocumentNode, place: Place): void {
  session.apply(edit(`Add ${template.id}`, addNode(template, place)))
  canvas.current?.focus()
}

export function pickNode(shell: Shell, place: Place): void {
  const { state } = shell.session
  // Without the game's nodes, any name may be one of them.
  const invent = (type: string): PaletteEntry => ({
    name: type,
    description: "A node of the game's, by this name.",
    look: 'unknown',
    group: '',
    takesChildren: true,
    template: { id: type, type },
  })
  shell.show(
    <Picker
      title="Add a node"
      choices={entriesIn(state)}
      invent={state.nodes ? undefined : invent}
      onPick={({ template }) => add(shell, template, place)}
    />,
  )
}

export function wrap({ session }: Shell, template: DocumentNode, ids: readonly string[]): void {
  session.apply(edit(`Wrap in ${template.id}`, wrapNodes(ids, template)))
}

export function pickWrapper(shell: Shell, ids: readonly string[]): void {
  const { session, show } = shell
  const parents = entriesIn(session.state).filter(({ takesChildren }) => takesChildren)
  const choices = parents.sort((a, b) => Number(b.look === 'decorator') - Number(a.look === 'decorator'))
  show(<Picker title="Wrap in" choices={choices} onPick={({ template }) => wrap(shell, template, ids)} />)
}

export function pickParent({ session, show }: Shell, state: State): void {
  const moved = topmost(outlineOf(openTree(state)!), state.selected)
  const choices = itemsIn(state).flatMap((item) => (whyNotLink(item, moved, state.types) ? [] : choiceOf(item, state)))
  show(
    <Picker
      title="Move under"
      choices={choices}
      onPick={({ id }) => session.apply(edit('Move', reparent(state.selected, id)))}
    />,
  )
}

export function findNode({ session, show, canvas }: Shell, state: State): void {
  function onPick({ id }: { id: string }): void {
    session.apply(seek([id]))
    canvas.current?.focus()
  }
  show(<Picker title="Find a node" choices={itemsIn(state).map((item) => choiceOf(item, state))} onPick={onPick} />)
}

export function pickTree({ session, show }: Shell, state: State): void {
  const choices = pathsIn(state).map((path) => ({
    name: treeAt(state, path)?.name ?? path,
    description: path,
    look: 'subtree' as const,
  }))
  show(
    <Picker title="Open a tree" choices={choices} onPick={({ description }) => session.apply(openFile(description))} />,
  )
}

export function askForTree({ show }: Shell): void {
  show(
    <NamePrompt title="New tree" verb="Create" changeFor={(name) => addTrees(`New tree ${name}`, [emptyTree(name)])} />,
  )
}

export function askToExtract({ show }: Shell, { selected: [id] }: State): void {
  show(<NamePrompt title="Extract as a subtree" verb="Extract" initial={id} changeFor={(name) => extract(id, name)} />)
}
