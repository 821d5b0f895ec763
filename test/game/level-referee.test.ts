import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { generate, mainFloorOf } from '../../bench/levels/grids.ts'
import { readCourse } from '../../bench/levels/moving-ai.ts'
import { clearanceAt, eightWayDistances, isWayFree } from '../../bench/levels/referee.ts'
import { searches } from '../../bench/levels/searches.ts'
import { walk, Walkers } from '../../bench/levels/walkers.ts'

const ROWS = ['...@.', '.T.@@', '.....']
const GRID = { width: 5, height: 3, walls: Uint8Array.from(ROWS.join(''), (letter) => +(letter !== '.')) }
const MAP = ['type octile', 'height 3', 'width 5', 'map', ...ROWS, '']
const SCENARIO = ['version 1', '0\tmy maps/a.map\t5\t3\t0\t0\t4\t2\t6', '']

function courseFrom(map, scenario, newline = '\n') {
  const folder = mkdtempSync(join(tmpdir(), 'course-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'a.map'), map.join(newline))
  writeFileSync(join(folder, 'a.scen'), scenario.join(newline))
  return readCourse(join(folder, 'a.map'), join(folder, 'a.scen'))
}

test('the optimum takes diagonals, but none past the corner of a wall', () => {
  const X = Infinity
  expect([...eightWayDistances(GRID, 0)]).toEqual([0, 1, 2, X, X, 1, X, 3, X, X, 2, 3, 4, 5, 6])
  expect(eightWayDistances(generate('open', 8), 0)[3 * 8 + 7]).toBeCloseTo(4 + 3 * Math.SQRT2)
})

test("clearance is measured to a wall's corner, its side and the rim", () => {
  const at = (x, y) => clearanceAt(GRID, { x, y }).toFixed(3)
  expect([at(0.7, 0.6), at(2.2, 1.5), at(0.1, 2.5), at(1.5, 1.5)]).toEqual(['0.500', '0.200', '0.100', '0.000'])
})

test('a way is free unless somebody is on one of its next four tiles', () => {
  const toGoal = eightWayDistances(GRID, 14)
  expect([1, 2, 7, 13, 14].filter((taken) => !isWayFree(GRID, toGoal, 2, new Set([taken])))).toEqual([7, 13, 14])
})

test('a maze is all one region, with no loop', () => {
  // A tree over 15 by 15 junctions has one passage fewer than junctions.
  const maze = generate('maze', 32)
  expect([mainFloorOf(maze).length, maze.walls.filter((wall) => !wall).length]).toEqual([449, 449])
})

test('a walk is measured, and one to a tile that is walled in does not arrive', () => {
  const walkers = new Walkers(GRID, 1)
  expect(walk(walkers, { from: 10, to: 14, optimum: 2 })).toEqual({
    hasArrived: true,
    detour: expect.closeTo(2),
    clearance: expect.closeTo(0.5),
  })
  expect(walk(walkers, { from: 0, to: 4, optimum: 4 }).hasArrived).toBe(false)
})

test.each(['\n', '\r\n'])('a Moving AI map and its trips are read, with lines that end in %j', (newline) => {
  expect(courseFrom(MAP, SCENARIO, newline)).toEqual({
    name: 'a.map',
    grid: GRID,
    trips: [{ from: 0, to: 14, optimum: 6 }],
  })
})

test('a map that is cut short, and the trips of another map, are refused', () => {
  expect(() => courseFrom(MAP.slice(0, -2), SCENARIO)).toThrow('rows of that size')
  expect(() => courseFrom(MAP, ['version 1', '0 b.map 9 9 0 0 4 2 6'])).toThrow('Trip 1')
})

test('every set-up of the peers finds whole paths', async () => {
  const { table } = await searches({ smoke: true, rounds: 1 })
  expect(Object.values(table).map((row) => Object.keys(row).length)).toEqual([6, 6, 6])
}, 60_000)
