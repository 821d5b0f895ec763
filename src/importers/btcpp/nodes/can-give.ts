import type { Branch, Outcome } from '../visit.ts'

const NEVER_FROM: Record<Outcome, string[]> = {
  success: ['fail', 'forceFailure'],
  failure: ['set', 'succeed', 'wait', 'forceSuccess'],
}

/** False only if it certainly cannot end so. A step for such an ending would get a warning from every validation. */
export function canGive({ type, isOwn, params, children = [] }: Branch, outcome: Outcome): boolean {
  const can = (child: Branch): boolean => canGive(child, outcome)
  if (isOwn) return true
  if (type === 'sequence') return outcome === 'failure' ? children.some(can) : children.every(can)
  if (type === 'repeat' || type === 'retry') {
    const isCounted = typeof params === 'function' || (params?.times ?? params?.attempts) !== undefined
    return (outcome === 'success') === (type === 'repeat') ? isCounted : children.some(can)
  }
  return !NEVER_FROM[outcome].includes(type)
}
