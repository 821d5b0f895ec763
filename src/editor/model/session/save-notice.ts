import { countOf, quote } from '../../../engine/base/index.ts'
import type { Document } from '../../../engine/index.ts'
import { checker } from '../problems.ts'
import { tell, type Change, type State } from './state.ts'
import { describeUnapplied } from './unapplied.ts'

function namesWithErrors({ trees, nodes, types }: State, paths: readonly string[]): string[] {
  const check = checker(nodes, types)
  const documents = Object.values(trees)
  const hasErrors = (tree: Document): boolean =>
    check(
      tree,
      documents.filter((other) => other !== tree),
    ).some(({ severity }) => severity === 'error')
  return paths.flatMap((path) => (!trees[path] ? path : hasErrors(trees[path]) ? quote(trees[path].name) : []))
}

/** Says what was saved, and what was not. */
export const tellSaved =
  (paths: readonly string[]): Change =>
  (state) => {
    const left = Array.from(state.unapplied.values(), describeUnapplied).join(' and ')
    if (paths.length === 0) return tell(left ? `Not saved: ${left}.` : 'There is nothing to save.', left !== '')(state)
    const saved = `Saved ${paths.length === 1 ? paths[0] : countOf(paths.length, 'file')}${left && ` without ${left}`}`
    if (!state.isOnDisk)
      return tell(`${saved} to the running game only. Download to keep your work.`, left !== '')(state)
    const faulty = namesWithErrors(state, paths)
    if (faulty.length === 0) return tell(`${saved}.`, left !== '')(state)
    return tell(`${saved}, but a game cannot run ${faulty.join(' or ')} until the errors are mended.`, true)(state)
  }
