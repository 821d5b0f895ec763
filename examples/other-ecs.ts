import { action, addBehavior, compileTree, createBehaviorSystem, forgetEntity, RUNNING, SUCCESS } from 'hordetree/core'
import { createWorld, trait, type Entity } from 'koota'

const Miner = trait({ name: '', ore: 0 })
const ecs = createWorld()

// A koota entity packs a generation into its number, so the agent is its `id()`, and leaves look the entity up.
const world = { entities: [] as Entity[] }
ecs.onAdd(Miner, (entity) => (world.entities[entity.id()] = entity))
ecs.onRemove(Miner, (entity) => forgetEntity(world, entity.id()))

const nodes = {
  dig: action({
    params: { load: { type: 'number' } },
    tick({ entities }: typeof world, id, { load }, { dt }) {
      entities[id].set(Miner, (miner) => ({ ...miner, ore: miner.ore + dt }))
      return entities[id].get(Miner)!.ore < load ? RUNNING : SUCCESS
    },
    stop({ entities }, id, _params, aborted) {
      const { name, ore } = entities[id].get(Miner)!
      console.log(`${name} ${aborted ? 'drops' : 'delivers'} ${ore} ore`)
    },
  }),
  leave: action({
    tick({ entities }: typeof world, id) {
      entities[id].destroy()
      return SUCCESS
    },
  }),
}

const shift = [
  { id: 'shift', type: 'sequence', children: ['work', 'goHome'] },
  { id: 'work', type: 'dig', params: { load: 3 } },
  { id: 'goHome', type: 'leave' },
]
const tree = compileTree({ version: 1, name: 'miner', root: 'shift', nodes: shift }, { nodes })
const behaviorSystem = createBehaviorSystem(world)

function hire(name: string): Entity {
  const entity = ecs.spawn(Miner({ name }))
  addBehavior(world, entity.id(), tree)
  return entity
}

const [first] = [hire('The first'), hire('The second')]
behaviorSystem(world, 1)
first.destroy() // The first drops 1 ore
hire('The third') // It gets the first's id, and a fresh start.
while (ecs.query(Miner).length > 0) behaviorSystem(world, 1) // The second delivers 3 ore, and then the third.
