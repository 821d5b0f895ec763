import { addEntity, createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs'
import { expect, test } from 'vitest'

// Pixi reads this as it loads, and Node 20 has none.
globalThis.navigator ??= { userAgent: '' }
const { Container, Rectangle, Texture, TextureSource } = await import('pixi.js')
const { createRenderSystem, createSprite } = await import('hordetree/pixi')

function stage(capacity = 8) {
  const [world, sprite, parent] = [createWorld(), createSprite(capacity), new Container()]
  const position = { x: [0, 10, 200, NaN], y: [0, 10, 100, NaN] }
  const options = { sprite, position, texture: Texture.WHITE, parent }
  const eids = [1, 2, 3].map(() => addEntity(world, sprite))
  return { world, eids, options, ...options, render: createRenderSystem(options) }
}

test('the bounds hold every sprite however it is turned, and follow them', () => {
  const { world, eids, sprite, position, parent, render } = stage()
  sprite.size.fill(10 * Math.SQRT2)
  const edges = () => {
    render(world)
    return [parent.getBounds(), parent.getLocalBounds()].map(({ minX, minY, maxX, maxY }) =>
      [minX, minY, maxX, maxY].map((edge) => Math.round(edge) + 0),
    )
  }
  expect(edges()).toEqual([0, 1].map(() => [0, 0, 210, 110]))
  position.x[eids[1]] = 300
  expect(edges()).toEqual([0, 1].map(() => [0, 0, 310, 110]))
  for (const eid of eids) removeEntity(world, eid)
  render(world)
  expect(parent.width).toBe(0)
})

test('an id with a version is drawn from its index', () => {
  const { sprite, parent, render } = stage()
  const world = createWorld(createEntityIndex(withVersioning(8)))
  addEntity(world)
  removeEntity(world, addEntity(world))
  addEntity(world, sprite)
  render(world)
  const { minX, minY, maxX, maxY } = parent.getBounds()
  expect([(minX + maxX) / 2, (minY + maxY) / 2]).toEqual([200, 100])
})

test('a frame must be one of the textures, and those parts of one picture', () => {
  const { world, options } = stage()
  const source = new TextureSource({ width: 48, height: 16 })
  const texture = [new Rectangle(0, 0, 16, 16), new Rectangle(16, 0, 32, 16)].map(
    (frame) => new Texture({ source, frame }),
  )
  for (const bad of [2, -1, 0.5, NaN, undefined]) {
    const render = createRenderSystem({ ...options, texture, frame: [0, 1, bad, 1] })
    expect(() => render(world)).toThrow(`Entity 2 has the frame ${bad}, but the textures go from 0 to 1.`)
  }
  for (const bad of [[], [...texture, Texture.WHITE]])
    expect(() => createRenderSystem({ ...options, texture: bad })).toThrow('parts of one picture')
})

test('bad input is refused', () => {
  const { world, options, render } = stage(3)
  expect(() => render(world)).toThrow('Entity 3 does not fit')
  expect(() => createRenderSystem({ ...options, angle: [] })).toThrow('"angle"')
  expect(() => createRenderSystem({ ...options, texture: undefined })).toThrow('"texture"')
  expect(() => createSprite({ capacity: 9 })).toThrow('whole number')
})
