// The kernel's entry. This folder is written in what TypeScript and AssemblyScript have in common, so one source is both
// the reference and the WebAssembly. docs/architecture.md has the rules.
import { coastBlock } from './coasting.ts'
import { findContactsInBlock } from './contacts.ts'
import type { Crowd } from './crowd.ts'
import { jostleInBlock } from './jostling.ts'
import { lookInBlock } from './looking.ts'
import type { Int } from './numbers.ts'
import { Stage } from './rows.ts'
import { aimBlock, steerBlock } from './steering.ts'

export { classify, notePlaces, sortGrid } from './body-grid.ts'
export { joinContacts } from './contacts.ts'
export { fetchForStepping } from './fetching.ts'
export { measureWays } from './free-ways.ts'
export { noteAllTraits, noteLayers } from './kinship.ts'
export { solveContacts } from './solver.ts'

export function runBlock(crowd: Crowd, stage: Stage, block: Int): void {
  if (stage === Stage.Coast) coastBlock(crowd, block)
  else if (stage === Stage.Aim) aimBlock(crowd, block)
  else if (stage === Stage.Look) lookInBlock(crowd, block)
  else if (stage === Stage.Steer) steerBlock(crowd, block)
  else if (stage === Stage.FindContacts) findContactsInBlock(crowd, block)
  else jostleInBlock(crowd, block)
}
