import { expect, onTestFinished, test, vi } from 'vitest'
import { holdFrames } from '../../src/vite-plugin/browser/hold-frames.ts'

/** A page that draws every 16 ms, and has a timer that reads the clock every 50. */
function page() {
  const state = { real: 0, isHeld: false, redraws: 0, stamps: [], readings: [] }
  const queue = []
  vi.stubGlobal('requestAnimationFrame', (callback) => queue.push(callback))
  vi.stubGlobal('cancelAnimationFrame', () => {})
  vi.stubGlobal('performance', { now: () => state.real })
  onTestFinished(() => void vi.unstubAllGlobals())
  holdFrames(
    () => state.isHeld,
    () => state.redraws > 0 && state.redraws-- > 0,
  )
  requestAnimationFrame(function draw(stamp) {
    state.stamps.push(stamp)
    requestAnimationFrame(draw)
  })
  async function run(ms, { isHeld = false, hasFrames = true } = {}) {
    state.isHeld = isHeld
    for (const end = state.real + ms; state.real < end; await Promise.resolve()) {
      if (++state.real % 16 === 0 && hasFrames) for (const callback of queue.splice(0)) callback(state.real)
      if (state.real % 50 === 0) state.readings.push(performance.now())
    }
  }
  return Object.assign(state, { run })
}

const stepsIn = (times) => times.slice(1).map((time, index) => time - times[index])

test.each([true, false])('a pause stops the clock and never turns it back (frames go on: %s)', async (hasFrames) => {
  const { run, stamps, readings } = page()
  await run(1000)
  await run(100, { isHeld: true })
  await run(4900, { isHeld: true, hasFrames })
  expect(new Set(readings.slice(19))).toEqual(new Set([1000]))
  await run(1000)
  expect(Math.min(...stepsIn(readings))).toBe(0)
  expect(Math.min(...stepsIn(stamps))).toBeCloseTo(16)
  expect(Math.max(...stepsIn(stamps))).toBeCloseTo(1000 / 60)
  expect(readings.at(-1)).toBeCloseTo(2000, -2)
})

test('a redraw lets one frame through a pause, a sixtieth of a second after the last', async () => {
  const state = page()
  await state.run(96)
  await state.run(1000, { isHeld: true })
  const drawn = state.stamps.length
  state.redraws = 1
  await state.run(1000, { isHeld: true })
  expect(stepsIn(state.stamps.slice(drawn - 1))).toEqual([expect.closeTo(1000 / 60)])
})

test('in a pause a loop can still wait for a time, and the clock goes on afterwards without a frame', async () => {
  const state = page()
  await state.run(100)
  await state.run(100, { isHeld: true })
  const before = performance.now()
  state.real += 5
  expect(performance.now()).toBe(before + 5)
  await state.run(1000, { hasFrames: false })
  expect(stepsIn(state.readings).at(-1)).toBeCloseTo(50)
})
