import { nameOfRef } from '../../../debug/node-ref.ts'
import type { NodeRef, TickRecord } from '../../../debug/reports.ts'
import { isSubtreeUse } from '../../../engine/format/index.ts'
import type { Document } from '../../../engine/index.ts'
import type { KnownTick } from './known-ticks.ts'

/** Consecutive ticks that left the same nodes running. */
export interface Stretch {
  first: number
  length: number
  /** Of several that run at once, the first. */
  leaf: NodeRef | undefined
}

const runningIn = ({ nodes }: TickRecord): NodeRef[] => nodes.filter(({ status }) => status === 'running')

/** Kept, since the whole timeline is gone through several times a second. */
const SIGNATURES = new WeakMap<TickRecord, string>()

function signatureOf(record: TickRecord): string {
  if (!SIGNATURES.has(record)) SIGNATURES.set(record, runningIn(record).map(nameOfRef).sort().join())
  return SIGNATURES.get(record)!
}

export function leavesOf(documents: readonly Document[]): Set<string> {
  return new Set(
    documents.flatMap(({ name: tree, nodes }) =>
      nodes.flatMap(({ id: node, type, own, children }) =>
        children?.length || isSubtreeUse({ type, own }) ? [] : nameOfRef({ tree, node }),
      ),
    ),
  )
}

export function stretchesOf(ticks: readonly KnownTick[], leaves: ReadonlySet<string>): Stretch[] {
  const stretches: Stretch[] = []
  for (const [index, record] of ticks.entries()) {
    if (index > 0 && !record.followsGap && signatureOf(record) === signatureOf(ticks[index - 1]))
      stretches.at(-1)!.length++
    else {
      const running = runningIn(record)
      stretches.push({
        first: index,
        length: 1,
        leaf: running.find((node) => leaves.has(nameOfRef(node))) ?? running.at(-1),
      })
    }
  }
  return stretches
}
