import { use, useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import type { PickRequest } from '../../../../debug/link/picking.ts'
import { GameAidsContext } from '../../game-aids.ts'

interface PickToolProps extends PickRequest {
  onPick: (points: number[][]) => void
}

/** A button that fills a field by clicks in the running game. Picking ends when the field goes. */
export function PickTool({ onPick, ...wanted }: PickToolProps): ReactNode {
  const { pickPoints } = use(GameAidsContext)
  const [isPicking, setPicking] = useState(false)
  const begin = useEffectEvent((signal: AbortSignal) => pickPoints?.(wanted, signal))
  const finish = useEffectEvent((points: number[][] | undefined) => {
    setPicking(false)
    if (points) onPick(points)
  })
  useEffect(() => {
    if (!isPicking) return undefined
    const ending = new AbortController()
    void begin(ending.signal)?.then((points) => ending.signal.aborted || finish(points))
    return () => ending.abort()
  }, [isPicking])

  if (!pickPoints) return null
  const label = `Pick ${wanted.subject} in the game`
  return (
    <button
      type="button"
      className="form-tool pick-tool"
      title={label}
      aria-label={label}
      aria-pressed={isPicking}
      onClick={() => setPicking(!isPicking)}
    >
      {wanted.isRoute ? 'pick route' : 'pick'}
    </button>
  )
}
