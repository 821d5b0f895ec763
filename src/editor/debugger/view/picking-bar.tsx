import { useEffect, type ReactNode } from 'react'
import { useDebugging, useWhole } from './hooks.ts'

/** Shown while the editor waits for clicks in the game. Its keys work in either page. */
export function PickingBar(): ReactNode {
  const { picker } = useDebugging()
  const { request } = useWhole(picker.store)
  useEffect(() => {
    if (!request) return undefined
    function onKey(event: KeyboardEvent): void {
      if (event.key !== 'Escape' && event.key !== 'Enter') return
      event.preventDefault()
      event.stopImmediatePropagation()
      picker.end(event.key === 'Enter')
    }
    addEventListener('keydown', onKey, true)
    return () => removeEventListener('keydown', onKey, true)
  }, [picker, request])

  if (!request) return null
  return (
    <div className="debug-picking" role="status" aria-label="Picking">
      <p>
        Click {request.isRoute ? 'each point of' : 'a point for'} <b>{request.subject}</b> in the game.
      </p>
      {request.isRoute && <button onClick={() => picker.end(true)}>Done</button>}
      <button onClick={() => picker.end(false)}>Cancel</button>
    </div>
  )
}
