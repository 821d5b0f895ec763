import { runWithGc } from '../processes.ts'
import type { Suite } from '../suite.ts'

const GAME = new URL('game-process.js', import.meta.url)
const SNAPSHOT = new URL('snapshot-process.js', import.meta.url)

export const memory: Suite = ({ smoke }) => {
  const parts = runWithGc<[part: string, bytes: number][]>(GAME, smoke ? 100 : 50_000, smoke ? 5 : 120)
  const snapshot = runWithGc<number>(SNAPSHOT, smoke ? 100 : 10_000, smoke ? 5 : 3600)
  const rows = [...parts, ['A snapshot, of 10,000 after a minute', snapshot] as const]
  return {
    table: Object.fromEntries(rows.map(([part, bytes]) => [part, { 'bytes for each enemy': bytes }])),
    targets: [{ name: 'A snapshot of the whole game, for each enemy', figure: snapshot, unit: 'B', atMost: 405 }],
  }
}
