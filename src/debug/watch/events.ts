import type { NodeEventKind } from '../reports.ts'

// While agents tick, an event is one small number. The kinds of success and failure equal those statuses.

export const EVENT_KINDS: readonly NodeEventKind[] = ['entry', 'success', 'failure', 'halt']
export const ENTRY = 0
export const HALT = 3

export const eventOf = (node: number, kind: number): number => 4 * node + kind
