import { Wildcard } from 'bitecs'
import type { PartState, TypedArray } from '../../src/engine/state/index.ts'
import { componentsByEntity, isPair, storeMakerOf, type Relation } from './adapter.ts'
import { PairStores } from './pair-stores.ts'
import { Pairs } from './pairs.ts'

export const PAIRS = '(pairs)'

/** The part of `entityState` that covers relations. Anything that a saved state lacks is left as it is. */
export class Relations {
  /** The names of its arrays: the pairs, each relation's code in the pairs, and the fields of the stores. */
  readonly names: readonly string[]
  private readonly relations: readonly Relation[]
  private readonly codes: readonly Int32Array[]
  private readonly pairs: Pairs
  private readonly stores: readonly PairStores[]

  constructor(
    private readonly world: object,
    listed: readonly [name: string, relation: Relation][],
  ) {
    const relations = (this.relations = listed.map(([, relation]) => relation))
    const names = listed.map(([name]) => name)
    this.codes = relations.map((relation) => Int32Array.of(relations.indexOf(relation) + 1))
    this.pairs = new Pairs(world, relations, names)
    this.stores = listed
      .filter(([, relation]) => storeMakerOf(relation))
      .map(([name, relation]) => new PairStores(world, relation, `${name}(*)`))
    // A store that is one array has no name of its own.
    const fields = this.stores.flatMap((each) => each.names.map((name) => `${name}[]`))
    this.names = [PAIRS, ...names.map((name) => `${name}(*)`), ...fields]
  }

  gather(arrays: TypedArray[], first: number, isForSave: boolean): void {
    let at = first
    arrays[at++] = this.pairs.gather(isForSave)
    for (const code of this.codes) arrays[at++] = code
    for (const stores of this.stores) {
      stores.gather(arrays, at, isForSave)
      at += stores.names.length
    }
  }

  hash(): number {
    const inUse = new Set<object>()
    if (this.stores.length > 0)
      for (const held of componentsByEntity(this.world).values())
        for (const component of held) if (isPair(component)) inUse.add(component)
    return this.stores.reduce((sum, stores) => (sum + stores.hash((store) => inUse.has(store))) | 0, this.pairs.hash())
  }

  check(state: PartState): void {
    this.eachField(state, (stores, field, data) => stores.check(field, data))
  }

  restoreStores(state: PartState): void {
    this.eachField(state, (stores, field, data) => stores.restore(field, data))
  }

  /** False if the pairs already matched. */
  restorePairs({ names, arrays }: PartState): boolean {
    const coded: (Relation | undefined)[] = [Wildcard]
    for (const [at, relation] of this.relations.entries()) {
      const code = arrays[names.indexOf(this.names[1 + at])]
      if (code) coded[code[0]] = relation
    }
    return coded.length > 1 && this.pairs.restore(arrays[names.indexOf(PAIRS)], coded)
  }

  private eachField(
    { names, arrays }: PartState,
    visit: (stores: PairStores, field: number, data: TypedArray) => void,
  ): void {
    let at = 1 + this.relations.length
    for (const stores of this.stores) {
      for (let field = 0; field < stores.names.length; field++) {
        const data = arrays[names.indexOf(this.names[at++])]
        if (data) visit(stores, field, data)
      }
    }
  }
}
