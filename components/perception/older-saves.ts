import type { PartState, TypedArray } from '../../src/engine/state/index.ts'
import { MEMORIES, NOBODY, USUAL, USUAL_MEMORY } from '../../src/navigation/senses/store.ts'
import { usualRelations } from '../../src/navigation/senses/teams.ts'

/** Converts a save from before teams. No entity in it has a team, remembers anything, or waits for a turn. */
export function withTeams(saved: PartState): PartState {
  const length = saved.arrays[saved.names.indexOf('each.seen')].length
  const rows = length * MEMORIES
  const added: Record<string, TypedArray> = {
    'each.side': new Uint8Array(length),
    'each.prefabSide': new Uint8Array(length),
    'each.switchAt': new Float32Array(length).fill(USUAL),
    'each.memory': new Float32Array(length).fill(USUAL_MEMORY),
    'each.remembered': new Int32Array(rows).fill(NOBODY),
    'each.rememberedAt': new Float64Array(rows),
    'each.rememberedPlace.u': new Float32Array(rows),
    'each.rememberedPlace.v': new Float32Array(rows),
    'each.rememberedPlace.height': new Float32Array(rows),
    'each.leadAt': new Float64Array(length),
    'each.leadSide': new Uint8Array(length),
    'each.leadMaker': new Int32Array(length).fill(NOBODY),
    'each.turn': new Int32Array(length),
    'all.relations': usualRelations(),
    'all.ration.left': new Float64Array(1),
    'all.ration.isQueue': new Float64Array(1),
    'all.ration.nextTurn': new Float64Array(1),
    teamed: new Uint8Array(0),
    noisy: new Uint8Array(0),
  }
  return {
    ...saved,
    names: [...saved.names, ...Object.keys(added)],
    arrays: [...saved.arrays, ...Object.values(added)],
  }
}
