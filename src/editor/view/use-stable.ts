import { useRef } from 'react'

/** The earlier value for as long as the new one is as good, so that what depends on it is not made again. */
export function useStable<Value>(value: Value, isSame: (earlier: Value, later: Value) => boolean): Value {
  const kept = useRef(value)
  if (kept.current !== value && !isSame(kept.current, value)) kept.current = value
  return kept.current
}
