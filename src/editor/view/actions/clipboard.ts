import type { Place } from '../../model/edits/add.ts'
import { copyText } from '../../model/edits/clipboard.ts'
import { deleteBranches } from '../../model/edits/remove.ts'
import { edit } from '../../model/session/history.ts'
import { pasteText } from '../../model/session/paste.ts'
import { openTree, tell, type State } from '../../model/session/state.ts'
import type { Shell } from '../shell.ts'

/** Browsers raise `copy` and `cut` on request, but `paste` only for its keys. */
export function pasteFromMenu(shell: Shell, { selected }: State): void {
  navigator.clipboard.readText().then(
    (text) => pasteHere(shell, text, { target: selected.at(-1) }),
    () => shell.session.apply(tell('The browser keeps the clipboard from the menu. Paste with the keyboard.', true)),
  )
}

function pasteHere({ session }: Shell, text: string, place: Place): void {
  if (openTree(session.state)) session.apply(pasteText(text, place))
}

export function handleClipboard(shell: Shell, event: ClipboardEvent): void {
  const { state, apply } = shell.session
  const tree = openTree(state)
  if (!tree || (event.type !== 'paste' && state.selected.length === 0)) return
  event.preventDefault()
  if (event.type === 'paste')
    return pasteHere(shell, event.clipboardData!.getData('text/plain'), { target: state.selected.at(-1) })
  event.clipboardData!.setData('text/plain', copyText(tree, state.selected, state.types))
  apply(event.type === 'cut' ? edit('Cut', deleteBranches(state.selected)) : tell('Copied.'))
}
