import { use, useCallback, useSyncExternalStore } from 'react'
import type { Unapplied } from '../../../model/session/state.ts'
import { holdText } from '../../../model/session/unapplied.ts'
import { useShell } from '../../shell.ts'
import { usePanel } from '../panel.tsx'
import { Subject } from './field.tsx'

type Held = Omit<Unapplied, 'place'> | undefined

/** A field's text that the tree lacks. The session keeps it, so it outlives the panel and a save knows of it. */
export function useUnapplied(id: string, label: string): [Held, (held: Held) => void] {
  const { session } = useShell()
  const { document } = usePanel()
  // An owner is a tree's name, a part of the tree, and then names within that.
  const place = [document.name, ...use(Subject).owner.slice(2), label].join(' › ')
  return [
    useSyncExternalStore(session.subscribe, () => session.state.unapplied.get(id)),
    useCallback((held) => void session.apply(holdText(id, held && { ...held, place })), [session, id, place]),
  ]
}
