import type { NavigationStore } from '../crowd/store.ts'
import { Census } from './census.ts'
import { Minds } from './minds.ts'
import { Candidates } from './picking/candidates.ts'
import { Judge } from './picking/judge.ts'
import { Sight } from './sight.ts'
import type { PerceptionStore, Rolls } from './store.ts'

/** The objects that work on one world's senses. None of them holds state that a save needs. */
export class Faculties {
  readonly minds: Minds
  readonly sight: Sight
  readonly census: Census
  readonly candidates: Candidates
  readonly judge: Judge

  /** `idOf` turns an index into the id that the game knows. */
  constructor(
    readonly senses: PerceptionStore,
    readonly navigation: NavigationStore,
    readonly rolls: Rolls,
    idOf: (eid: number) => number,
  ) {
    this.minds = new Minds(senses, navigation)
    this.sight = new Sight(senses, navigation, rolls, idOf)
    this.census = new Census(senses, navigation, rolls)
    this.candidates = new Candidates(navigation)
    this.judge = new Judge(this.candidates, navigation, this.sight, this.census)
  }
}
