import { useCallback, useEffect, useMemo, useState } from 'react'
import type { Document, Problem } from '../../engine/index.ts'
import { checker } from '../model/problems.ts'
import { openTree, type State } from '../model/session/state.ts'

/** Longer than the gap between two keystrokes. */
const PAUSE_MS = 200

const NONE: readonly Problem[] = []

/** The open tree's problems as of the last pause in editing, and a function that checks another version of it. */
export function useProblems(state: State): { problems: readonly Problem[]; check: (document: Document) => Problem[] } {
  const { nodes, types, trees, path } = state
  const document = openTree(state)
  const checkAmong = useMemo(() => checker(nodes, types), [nodes, types])
  const check = useCallback(
    (version: Document) =>
      checkAmong(
        version,
        Object.keys(trees).flatMap((each) => (each === path ? [] : trees[each])),
      ),
    [checkAmong, trees, path],
  )
  const [found, setFound] = useState<{ path: string | undefined; problems: readonly Problem[] }>()
  const isTyping = state.gesture !== undefined
  useEffect(() => {
    const timer = setTimeout(
      () => setFound({ path, problems: document ? check(document) : NONE }),
      isTyping ? PAUSE_MS : 0,
    )
    return () => clearTimeout(timer)
  }, [check, document, path, isTyping])
  return { problems: document && found && found.path === path ? found.problems : NONE, check }
}
