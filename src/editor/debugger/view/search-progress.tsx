import type { ReactNode } from 'react'
import { useDebugging, usePart } from './hooks.ts'

export function SearchProgress(): ReactNode {
  const { searches } = useDebugging()
  const progress = usePart(searches.store, ({ underWay }) => underWay?.progress)
  return (
    <div className="debug-progress">
      <progress aria-label="Replaying" value={progress} />
      <button onClick={() => searches.cancel()}>Cancel</button>
    </div>
  )
}
