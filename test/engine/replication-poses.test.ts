import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { addBehavior, compileTree, createBehaviorReceiver, createBehaviorSender } from 'hordetree'
import { expect, test } from 'vitest'
import { ByteWriter } from '../../src/engine/state/replication/bytes.ts'
import { endMessage } from '../../src/engine/state/replication/message.ts'
import { documentOf, node, stage } from '../support/trees.ts'

function link({ precision = 0.25, smoothing = 1 } = {}) {
  const scene = stage(node('wait', { seconds: 2 }))
  const other = compileTree(documentOf(node('wait', { seconds: 3 }), { name: 'other' }))
  const [x, y, z, heading] = [0, 1, 2, 3].map(() => new Float64Array(16))
  const sender = createBehaviorSender(scene.world, { position: { x, y, z }, heading, precision })
  const receiver = createBehaviorReceiver({ trees: [scene.tree, other], smoothing })
  return { ...scene, other, x, y, z, heading, sender, receiver, send: (eids) => receiver.apply(sender.encode(eids)) }
}

test('poses stay within half a step, whoever moves, enters, leaves, changes tree or is replaced', () => {
  const number = fc.double({ min: -1e6, max: 1e6, noNaN: true })
  const event = fc.record({
    what: fc.constantFrom('move', 'replace', 'swap', 'restart'),
    who: fc.nat(3),
    to: fc.tuple(number, number, number, number),
    seen: fc.shuffledSubarray([0, 1, 2, 3]),
  })
  const property = fc.property(fc.array(event, { maxLength: 40 }), (events) => {
    const { world, spawn, other, x, y, z, heading, sender, receiver, send } = link()
    const eids = [spawn(), spawn(), spawn(), spawn()]
    for (const { what, who, to, seen } of events) {
      const eid = eids[who]
      if (what === 'move') [x[eid], y[eid], z[eid], heading[eid]] = to
      else if (what === 'swap') addBehavior(world, eid, other)
      else if (what === 'restart') sender.restart()
      else eids[who] = (removeEntity(world, eid), spawn())
      const visible = seen.map((each) => eids[each])
      send(visible)
      receiver.advance(2)
      for (const each of eids) {
        const pose = receiver.getPose(each)
        expect(receiver.getSmoothPose(each)).toEqual(pose)
        expect(pose !== undefined).toBe(visible.includes(each))
        if (!pose) continue
        expect(Math.max(...[pose.x - x[each], pose.y - y[each], pose.z - z[each]].map(Math.abs))).toBeLessThanOrEqual(
          0.125,
        )
        expect(Math.cos(pose.heading - heading[each])).toBeGreaterThan(Math.cos(Math.PI / 255))
      }
    }
  })
  fc.assert(property, { seed: 1 })
})

test('one who stands costs nothing, and a short step costs two bytes', () => {
  const { spawn, x, sender } = link()
  const eid = spawn()
  x[eid] = 5000
  sender.encode([eid])
  const idle = sender.encode([eid]).length
  x[eid] += 0.1
  expect(sender.encode([eid])).toHaveLength(idle)
  x[eid] += 1
  expect(sender.encode([eid])).toHaveLength(idle + 2)
})

test('a position that does not fit is clamped, and later ones are right again', () => {
  const { spawn, x, receiver, send } = link({ precision: 1 })
  const eid = spawn()
  const arrived = [Infinity, -1e300, NaN, 3].map((value) => ((x[eid] = value), send([eid]), receiver.getPose(eid).x))
  expect(arrived).toEqual([2 ** 31 - 1, -(2 ** 31), 0, 3])
})

test('a smooth pose glides without jumps and turns the short way, but a reused id starts in its place', () => {
  const { world, spawn, x, heading, receiver, send } = link()
  const eid = spawn()
  const after = (dt) => (receiver.advance(dt), receiver.getSmoothPose(eid))
  ;[x[eid], heading[eid]] = [10, 0.75 * Math.PI]
  send([eid])
  expect(after(0).x).toBe(10)
  ;[x[eid], heading[eid]] = [14, -0.75 * Math.PI]
  send([eid])
  expect(after(0.25)).toEqual({ x: 11, y: 0, z: 0, heading: expect.closeTo(0.875 * Math.PI) })
  x[eid] = 19
  send([eid])
  expect([after(0).x, after(0.5).x]).toEqual([11, 15])
  send([eid])
  expect([after(0.25).x, after(9).x]).toEqual([17, 19])

  removeEntity(world, eid)
  expect(spawn()).toBe(eid)
  x[eid] = -50
  send([eid])
  expect(after(0).x).toBe(-50)
})

test('a message that moves a stranger is refused, and moves nobody', () => {
  const { spawn, x, sender, receiver, send } = link()
  const eid = spawn()
  send([eid])
  x[eid] = 1
  const message = sender.encode([eid])
  const writer = new ByteWriter()
  // The next entity, by one step along x.
  for (const byte of [...message.subarray(0, -4), 0x21, 2]) writer.byte(byte)
  expect(() => receiver.apply(endMessage(writer).bytes)).toThrow('which the client does not see')
  expect(receiver.getPose(eid).x).toBe(0)
  receiver.apply(message)
  expect(receiver.getPose(eid).x).toBe(1)
})

test('without positions there are no poses, and bad options name their fault', () => {
  const { world, spawn, x, y, receiver } = link()
  const eid = spawn()
  receiver.apply(createBehaviorSender(world).encode([eid]))
  expect([receiver.getPose(eid), receiver.getSmoothPose(eid)]).toEqual([undefined, undefined])
  for (const options of [{ heading: x }, { position: { x } }, { position: { x, y }, heading: 1 }])
    expect(() => createBehaviorSender(world, options)).toThrow('A sender needs "position"')
  expect(() => createBehaviorSender(world, { position: { x, y }, precision: 0 })).toThrow('above 0, not 0')
  expect(() => createBehaviorSender(world, { positions: { x, y } })).toThrow('no option "positions"')
  expect(() => createBehaviorReceiver({ trees: [], smoothing: -1 })).toThrow('"smoothing" must be')
  expect(() => receiver.advance()).toThrow('The dt of advance must be')
})
