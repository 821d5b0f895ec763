import { QUIRK_STEP } from '../crowd/store.ts'
import type { PerceptionStore } from './store.ts'

// An entity that has its target in sight checks only the foes near enough to replace that target, which costs far less.
// Its first look in each second is a **glance** at all foes in view, to update its memory.

/** In 256ths of a second. It spreads an army's glances over the frames. */
const phaseOf = (eid: number): number => Math.imul(eid, QUIRK_STEP) & 0xff

export function isGlanceDue({ seenAt, common }: PerceptionStore, eid: number): boolean {
  const phase = phaseOf(eid) / 256
  return common.now + phase >= Math.floor(seenAt[eid] + phase) + 1
}

/** Whether a row of an entity's memory is no older than the last glance in which it saw its target. */
export function isFromLastGlance({ seenAt, rememberedAt }: PerceptionStore, eid: number, row: number): boolean {
  const phase = phaseOf(eid) / 256
  return rememberedAt[row] + phase >= Math.floor(seenAt[eid] + phase)
}
