import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BOX } from '../../src/editor/model/layout.ts'
import { approach, frame, LEAST_ZOOM } from '../../src/editor/view/canvas/framing.ts'

const points = fc.record({ x: fc.integer({ min: -900, max: 900 }), y: fc.integer({ min: -900, max: 900 }) })
const sizes = fc.record({
  clientWidth: fc.integer({ min: 450, max: 1200 }),
  clientHeight: fc.integer({ min: 200, max: 800 }),
})

/** In the canvas, above its buttons, and outside the minimap's corner. */
function isClear(place, { x, y, zoom }, { clientWidth, clientHeight }) {
  const [left, top] = [x + place.x * zoom, y + place.y * zoom]
  const isInside = left >= 0 && top >= 0 && left + BOX.width * zoom <= clientWidth
  return isInside && top + BOX.height * zoom <= clientHeight - 40 && (left >= 144 || top >= 100)
}

test('showing the whole tree leaves no box covered', () => {
  const property = fc.property(fc.array(points, { minLength: 2, maxLength: 30 }), sizes, (places, size) => {
    const view = frame(places, size, LEAST_ZOOM)
    expect(places.filter((place) => !isClear(place, view, size))).toEqual([])
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})

test('a box that is sought comes clear of the minimap and the buttons', () => {
  const property = fc.property(points, points, fc.constantFrom(0.1, 0.6, 1), sizes, (place, offset, zoom, size) => {
    expect(isClear(place, approach(place, { ...offset, zoom }, size), size)).toBe(true)
  })
  fc.assert(property, { seed: 7, numRuns: 1000 })
})
