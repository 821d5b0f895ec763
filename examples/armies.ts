import { addEntity, createWorld } from 'bitecs'
import {
  addBuilding,
  addSenses,
  createNavigation,
  createPerception,
  createPerceptionSystem,
  findNearest,
  getTarget,
  navMeshFromPlan,
  setRelation,
  setTeam,
} from 'hordetree/navigation'

const [RED, BLUE] = [0, 1]
const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 40, height: 20 } })
const position = { x: new Float32Array(100), y: new Float32Array(100) }
const navigation = createNavigation({ navMesh, position })
const world = createWorld({ navigation, perception: createPerception(navigation) })
const perceptionSystem = createPerceptionSystem(world)

function spawn(x: number, team: number): number {
  const eid = addEntity(world, world.perception.Visible)
  position.x[eid] = x
  position.y[eid] = 10
  setTeam(world, eid, team)
  return eid
}

// A tower, a friend beside it, a fence, and a raider beyond that.
const [tower, , raider] = [spawn(10, RED), spawn(13, RED), spawn(20, BLUE)]
addBuilding(world, tower, { size: { x: 3, y: 3 } })
addSenses(world, tower)
navMesh.addObstacle({ center: { x: 16, y: 10 }, size: { x: 0.2, y: 20 }, seeThrough: true })

perceptionSystem(world, 0.1)
console.log(getTarget(world, tower) === raider) // true
setRelation(world, RED, BLUE, 'neutral')
console.log(getTarget(world, tower)) // undefined

const found = new Int32Array(8)
console.log(findNearest(world, { x: 18, y: 10 }, 6, found, { team: RED })) // 1
