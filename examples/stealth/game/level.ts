import type { Vec3 } from 'hordetree'

/** A letter for each square metre: # wall, = door, @ thief, X exit, k key, $ gem, f fuse. */
const MAP = [
  '####################################',
  '#.......#................#.........#',
  '#.k.....#................#.........#',
  '#.......#...##......##...#....$....#',
  '#...........##......##...#.........#',
  '#........................#.........#',
  '#.......#................####==#####',
  '###..####................#.........#',
  '#.......#...##......##.............#',
  '#.......#...##......##.............#',
  '#.......#................#.........#',
  '#..##...#................#..##.....#',
  '#..##...######....########..##.....#',
  '#..................................#',
  '#..................................#',
  '#.......#####..#######..##.........#',
  '###..####.........#......#####..####',
  '#.......#..##.....#......#.........#',
  '#.X.@......##....................f.#',
  '#..................................#',
  '####################################',
]

export const FLOOR = { x: 0, y: 0, width: MAP[0].length, height: MAP.length }

const boxesOf = (pattern: RegExp): (typeof FLOOR)[] =>
  MAP.flatMap((row, y) =>
    Array.from(row.matchAll(pattern), (run) => ({ x: run.index, y, width: run[0].length, height: 1 })),
  )

export const WALLS = boxesOf(/#+/g)
export const [DOOR] = boxesOf(/=+/g)

export const at = (x: number, y: number): Vec3 => ({ x, y, z: 0 })
export const middleOf = ({ x, y, width, height }: typeof FLOOR): Vec3 => at(x + width / 2, y + height / 2)

export const [START, EXIT, KEY, GEM, FUSE] = [/@/g, /X/g, /k/g, /\$/g, /f/g].map((letter) =>
  middleOf(boxesOf(letter)[0]),
)

/** In degrees, with y down the screen. */
const [EAST, SOUTH, WEST, NORTH] = [0, 90, 180, 270]

export interface Post {
  place: Vec3
  facing: number
}

const post = (x: number, y: number, facing: number): Post => ({ place: at(x, y), facing })

/** A round for each guard. The last has only the vault's door to stand at. */
export const ROUNDS = [
  [post(6.5, 9, WEST), post(4, 3.5, EAST)],
  [post(10.5, 2, EAST), post(23.5, 2, SOUTH), post(23.5, 11, WEST), post(10.5, 11, NORTH)],
  [post(24, 14, WEST), post(9, 14, EAST)],
  [post(30, 8, SOUTH)],
]

/** Each sweeps between two directions. */
export const CAMERAS = [
  { place: at(34.5, 7.5), left: 105, right: 170 },
  { place: at(19.5, 16.5), left: 0, right: 70 },
]
