import { createBehaviorSystem, createTierSystem, entityState, sharedKey, type Included, type Tree } from 'hordetree'
import { createNavigationSystem, createPerceptionSystem, navMeshFromPlan } from 'hordetree/navigation'
import { createCombatSystem } from '../../systems/combat.ts'
import { floorPlanOf, generateArena, type Arena } from './arena.ts'
import { Horde, TRAITS } from './horde.ts'
import { Player, PLAYER } from './player.ts'
import { createRandom, type Random } from './random.ts'
import { compileTrees } from './trees.ts'
import { createGameWorld, positionOf, type GameWorld, type Happening, type Kind } from './world.ts'

export const FRAME_SECONDS = 1 / 60

/** On the demo's page. Without a screen there may be more. */
export const MOST_ENEMIES = 100_000

export const SYSTEMS = ['perception', 'behavior', 'navigation', 'combat'] as const

/** The nearest tier reaches past every enemy's sight, and past a shout, so that no fight is slowed. */
const TIERS = [{ within: 40, interval: 1 }, { within: 120, interval: 4 }, { interval: 12 }]

/** Grunts and archers share the soldiers' mesh. */
export const AGENT_RADII = [TRAITS.soldier.radius, PLAYER.radius, TRAITS.boss.radius]

export interface GameOptions {
  enemies: number
  seed: number
  /** How many more enemies may be spawned later. None by default. */
  reserves?: number
  /** By default one is generated to fit the enemies. */
  arena?: Arena
  /** Whether distant enemies think less often. False by default. */
  tiers?: boolean
  /** How many move the crowd. 1 by default. */
  threads?: number
  backend?: Tree['backend']
  onHappening?: (happening: Happening) => void
}

/** The whole game but for its screen, so that the demo, the simulation and the tests all run the same thing. */
export interface Game {
  readonly world: GameWorld
  readonly arena: Arena
  readonly random: Random
  readonly horde: Horde
  readonly player: Player
  /** What each system took in the last frame. */
  readonly systemMs: Record<(typeof SYSTEMS)[number], number>
  readonly tiers: { enabled: boolean }
  readonly frames: number
  readonly kills: number
  readonly trees: Record<Kind, Tree<GameWorld>>
  /** Everything beside the agents that a save, a snapshot or a hash of the whole game needs. */
  readonly include: Included
  step(): void
}

// Room for the player, for id 0, which bitECS skips, and for enemies that a scene places itself.
const SPARE_IDS = 16

export function createGame({
  enemies,
  seed,
  reserves = 0,
  tiers = false,
  backend,
  onHappening = () => {},
  ...options
}: GameOptions): Game {
  const random = createRandom(seed)
  const arena = options.arena ?? generateArena(enemies, random)
  const world = createGameWorld(
    navMeshFromPlan(floorPlanOf(arena), { up: 'y', agentRadii: AGENT_RADII }),
    enemies + reserves + SPARE_IDS,
    onHappening,
    options.threads,
  )
  const { Position, Health, Enemy, navigation, perception, entered } = world
  const trees = compileTrees(backend)
  const counts = { frames: 0, kills: 0 }

  const behaviorSystem = createBehaviorSystem(world, {
    seed,
    bind: { health: Health.current, maxHealth: Health.max, here: Position },
  })
  const tierSystem = createTierSystem(world, {
    position: Position,
    focus: () => (player.eid === undefined ? [] : [player.eid]),
    tiers: TIERS,
  })
  // The system's own switch is no part of a save, so it stays on, and this one says whether it is called.
  const switches = { tiers: Number(tiers) }
  const systems = {
    perception: createPerceptionSystem(world),
    behavior(_world: GameWorld, dt: number): void {
      if (switches.tiers) tierSystem(world)
      behaviorSystem(world, dt)
    },
    navigation: createNavigationSystem(world),
    combat: createCombatSystem(world, Health, (eid) => {
      onHappening({ kind: 'death', at: positionOf(world, eid), radius: eid === player.eid ? 6 : 1.2 })
      if (eid === player.eid) return player.die()
      // Another takes its place, so that the load stays the same.
      horde.replace(eid)
      counts.kills++
    }),
  }
  const horde = new Horde(world, trees, arena, random)
  const keys = {
    entity: sharedKey(world, trees.archer, 'player', 'entity'),
    place: sharedKey(world, trees.archer, 'playerAt', 'vec3'),
  }
  const player: Player = new Player(world, keys, () => horde.randomPoint())
  player.spawn(arena.start)
  horde.populate(enemies)

  const game: Game = {
    world,
    arena,
    random,
    horde,
    player,
    systemMs: { perception: 0, behavior: 0, navigation: 0, combat: 0 },
    tiers: {
      get enabled() {
        return switches.tiers === 1
      },
      set enabled(isOn) {
        switches.tiers = Number(isOn)
        // Switching it off puts every enemy back to an interval of 1.
        tierSystem.enabled = isOn
        tierSystem.enabled = true
      },
    },
    get frames() {
      return counts.frames
    },
    get kills() {
      return counts.kills
    },
    trees,
    include: {
      entities: entityState({ Health, Enemy }),
      navigation,
      perception,
      Position,
      Health,
      Enemy,
      entered,
      counts,
      switches,
      lives: horde.lives,
      player: player.state,
      random: random.state,
    },
    step() {
      player.update(FRAME_SECONDS)
      // Each reading of the clock allocates, and so does an iterator in a function that runs only once a frame.
      for (let index = 0, began = performance.now(); index < SYSTEMS.length; index++) {
        systems[SYSTEMS[index]](world, FRAME_SECONDS)
        const ended = performance.now()
        game.systemMs[SYSTEMS[index]] = ended - began
        began = ended
      }
      counts.frames++
    },
  }
  return game
}
