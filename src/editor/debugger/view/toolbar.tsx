import { useEffect, useEffectEvent, type ReactNode } from 'react'
import type { Focus } from '../../view/extension.ts'
import { useDebugging, useIsAttached, useIsInPast, usePart, useWhole } from './hooks.ts'
import { agentsText, selectedNode } from './wording.ts'

function useShortcuts(focus: Focus): void {
  const debugging = useDebugging()
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const node = selectedNode(focus)
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return
    if (event.key === 'F8') debugging.command(debugging.store.state.isPaused ? 'resume' : 'pause')
    else if (event.key === 'F10') debugging.command('step')
    else if (event.key === 'F9' && node) void debugging.attempt(debugging.breakpoints.toggle(node))
    else return
    event.preventDefault()
  })
  useEffect(() => {
    const ending = new AbortController()
    // Beside a game, the focus is as often in the game's page.
    for (const page of [window, frameElement?.ownerDocument.defaultView])
      page?.addEventListener('keydown', (event) => onKey(event), { signal: ending.signal })
    return () => ending.abort()
  }, [])
}

/** Takes the user to an agent that was picked, wherever that was done. */
function useDestination(focus: Focus): void {
  const destination = usePart(useDebugging().store, (state) => state.destination)
  const go = useEffectEvent(({ tree, node, keepsTab }: NonNullable<typeof destination>) => {
    if (node !== undefined || tree !== focus.document?.name) focus.reveal(tree, node)
    if (!keepsTab) focus.showTab('Agent')
  })
  const isLoaded = focus.documents.length > 0
  useEffect(() => (destination && isLoaded ? go(destination) : undefined), [destination, isLoaded])
}

function Clock(focus: Focus): ReactNode {
  const debugging = useDebugging()
  const isPaused = usePart(debugging.store, (state) => state.isPaused)
  const isInPast = useIsInPast()
  useShortcuts(focus)
  useDestination(focus)
  return (
    <>
      <button
        className="debug-pause"
        data-paused={isPaused}
        title={isInPast ? 'Start a new future from this tick (F8)' : `${isPaused ? 'Continue' : 'Pause'} the game (F8)`}
        onClick={() => debugging.command(isPaused ? 'resume' : 'pause')}
      >
        {isPaused ? 'Continue' : 'Pause'}
      </button>
      <button
        title={isInPast ? 'One tick on in the recording (F10)' : 'Run one tick (F10)'}
        onClick={() => debugging.command('step')}
      >
        Step
      </button>
    </>
  )
}

function GameChoice(): ReactNode {
  const { connection, store } = useDebugging()
  const { games, game, isAttached } = useWhole(connection.store)
  const isPaused = usePart(store, (state) => state.isPaused)
  const isInPast = useIsInPast()
  const state = !isAttached ? 'Waiting' : isInPast ? 'Past' : isPaused ? 'Paused' : 'Live'
  if (!game) return null
  const isListed = games.some(({ id }) => id === game.id)
  return (
    <>
      <span className="debug-state" data-state={state} role="status" title={game.name}>
        {state}
      </span>
      {games.some(({ id }) => id !== game.id) && (
        <select
          aria-label="Game"
          value={game.id}
          onChange={({ target }) => connection.choose(games.find(({ id }) => id === target.value)!)}
        >
          {!isListed && <option value={game.id}>{game.name} (gone)</option>}
          {games.map(({ id, name, agents }) => (
            <option key={id} value={id}>
              {name} ({agentsText(agents)})
            </option>
          ))}
        </select>
      )}
    </>
  )
}

export function Toolbar(focus: Focus): ReactNode {
  return (
    <div className="debug-toolbar">
      <GameChoice />
      {useIsAttached() && <Clock {...focus} />}
    </div>
  )
}
