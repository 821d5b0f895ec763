import {
  createContext,
  useContext,
  useEffect,
  useEffectEvent,
  useState,
  useSyncExternalStore,
  type DOMAttributes,
} from 'react'
import { messageOf } from '../../../engine/base/index.ts'
import type { Connection } from '../link/connection.ts'
import type { Debugging } from '../state/debugging.ts'
import { repeat } from '../state/repeat.ts'
import type { Store } from '../state/store.ts'

export const DebuggingContext = createContext<Debugging | undefined>(undefined)

export const useDebugging = (): Debugging => useContext(DebuggingContext)!

/** Renders again only when this part changes, so it must be a primitive or an object that the store holds. */
export function usePart<State extends object, Part>(store: Store<State>, part: (state: State) => Part): Part {
  return useSyncExternalStore(store.subscribe, () => part(store.state))
}

export const useWhole = <State extends object>(store: Store<State>): State => usePart(store, (state) => state)

export const useIsAttached = (): boolean => usePart(useDebugging().connection.store, ({ isAttached }) => isAttached)

export function useIsInPast(): boolean {
  const { rewind } = useDebugging()
  return usePart(rewind.store, () => rewind.isInPast)
}

/** Keeps a value as it was while the pointer is over an element, so that what the user aims at stays there. */
export function useSteady<Value>(value: Value): [Value, DOMAttributes<Element>] {
  const [held, setHeld] = useState<{ value: Value }>()
  return [
    held ? held.value : value,
    { onPointerEnter: () => setHeld({ value }), onPointerLeave: () => setHeld(undefined) },
  ]
}

export interface Answer<Value> {
  value?: Value
  fault?: string
}

/** Keeps asking the game while the component shows. `subject` is data that tells one question from another. */
export function useAnswer<Value>(
  subject: unknown,
  ask: (connection: Connection) => Promise<Value>,
  restMs = 500,
): Answer<Value> {
  const { connection } = useDebugging()
  const question = JSON.stringify(subject)
  const [answer, setAnswer] = useState<Answer<Value> & { question?: string }>({})
  const askNow = useEffectEvent(() => ask(connection))
  useEffect(
    () =>
      repeat(restMs, () =>
        askNow().then(
          (value) => setAnswer({ question, value }),
          (error: unknown) => setAnswer({ question, fault: messageOf(error) }),
        ),
      ),
    [question, restMs],
  )
  return answer.question === question ? answer : {}
}
