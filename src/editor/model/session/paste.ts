import { quote } from '../../../engine/base/index.ts'
import type { Place } from '../edits/add.ts'
import { paste, readClipping } from '../edits/clipboard.ts'
import { describeShare, shareOf } from '../edits/shares.ts'
import { scopeOf } from '../keys/across-trees.ts'
import { describeKey, namesForArrivals } from '../keys/arrivals.ts'
import { outlineOf } from '../outline.ts'
import { edit } from './history.ts'
import { openTree, tell, type Change } from './state.ts'

/** Pastes into the open tree, and says what could not arrive as it was. */
export const pasteText =
  (text: string, place: Place): Change =>
  (state) => {
    const tree = openTree(state)!
    const clipping = readClipping(text, state.types)
    const names = namesForArrivals(clipping.keys, tree, Object.values(state.trees))
    const next = edit('Paste', paste(clipping, names, place))(state)

    const pasted = openTree(next)!
    const renamings = [...names]
      .filter(([, to]) => Object.hasOwn(pasted.blackboard ?? {}, to))
      .map(([from, to]) => {
        const [mine, theirs] = [tree.blackboard![from], clipping.keys[from]]
        const renaming = `${quote(from)} is ${describeKey(mine)} here, so the pasted one, ${describeKey(theirs)}, is ${quote(to)}.`
        return scopeOf(theirs) === 'agent' ? renaming : `${renaming} It is not the ${quote(from)} of other trees.`
      })
    const losses = clipping.tops.flatMap(({ share }, index) => {
      const item = outlineOf(pasted).items.get(next.selected[index])!
      const now = shareOf(item, state.types)
      // A score may differ by its keys' new names.
      const isKept = now?.param === share?.param && (now?.param !== 'cases' || now.value === share!.value)
      return share && !isKept ? describeShare(item, share) : []
    })
    const notes = [...renamings, ...losses]
    return notes.length > 0 ? tell(notes.join(' '), true)(next) : next
  }
