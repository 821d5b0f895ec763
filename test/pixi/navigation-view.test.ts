import { createServer } from 'vite'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import config from '../../vite.config.ts'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'

// What runs in the page has the globals of page/stage.ts, and a black canvas of 400 by 400.

const BLACK = [0, 0, 0]
const shade = (tint, alpha) => [16, 8, 0].map((shift) => expect.closeTo(((tint >> shift) & 255) * alpha, -0.5))
const [FLOOR, MUD] = [shade(0x38d6e8, 0.12), shade(0xa8743c, 0.45)]

describe.skipIf(!hasBrowser)('the navigation view in Chromium', { timeout: 120_000 }, () => {
  let server, browser, page
  const errors = []

  beforeAll(async () => {
    server = await createServer({
      configFile: false,
      root: `${ROOT}test/pixi/page`,
      cacheDir: `${ROOT}node_modules/.vite/navigation-view`,
      resolve: config.resolve,
      logLevel: 'error',
      server: { port: 0, host: '127.0.0.1' },
    })
    await server.listen()
    browser = await launchBrowser()
    page = await browser.newPage()
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => /GL_INVALID|PixiJS/.test(message.text()) && errors.push(message.text()))
    page.on('request', (request) => /recast-navigation|\/recast\//.test(request.url()) && errors.push(request.url()))
    await page.goto(server.resolvedUrls.local[0])
    await page.waitForFunction(() => globalThis.shoot)
  })

  afterAll(async () => {
    await browser?.close()
    await server?.close()
  })

  afterEach(async () => {
    await page.evaluate(() => clearStage())
    if (errors.length > 0) throw new Error(errors.splice(0).join('\n'))
  })

  test.each([
    ['z', 1],
    ['y', 1],
    ['z', 32],
    ['y', 1000],
  ])('draws each thing in its place, with hairlines, where %s is up and a metre is %d', async (up, metre) => {
    const seen = await page.evaluate(
      ([up, metre]) => {
        const box = (...sides) =>
          Object.fromEntries(['x', 'y', 'width', 'height'].map((name, at) => [name, sides[at] * metre]))
        const at = (u, v) => ({ x: u * metre, y: 0, z: 0, [up === 'y' ? 'z' : 'y']: v * metre })
        const navMesh = navMeshFromPlan(
          { floor: box(0, 0, 20, 20), walls: [box(2, 2, 3, 3)], zones: [{ area: 'mud', shape: box(8, 2, 3, 3) }] },
          { up, unitsPerMetre: metre },
        )
        navMesh.addObstacle({ center: at(3, 9), size: at(2, 2) })
        navMesh.addObstacle({ center: at(9, 9), size: at(2, 2), breakCost: metre })
        navMesh.addLink({ from: at(14, 6.025), to: at(18, 6.025), oneWay: true })
        const { world, spawn, step } = worldOn(navMesh)
        const [chosen] = [15.025, 17.025].map((v) => {
          const eid = spawn(at(2, v))
          walkTo(world, eid, at(12, v), {})
          return eid
        })
        step()
        app.stage.scale.set(20 / metre)
        createNavigationView(world, { parent: app.stage }).update([chosen])
        const pixel = shoot()
        const rowsOf = (x, rgb) => [...Array(400).keys()].filter((y) => String(pixel(x, y)) === String(rgb))
        return {
          fills: [pixel(70, 70), pixel(5, 250), pixel(253, 373), pixel(193, 73), pixel(63, 173), pixel(190, 183)],
          path: rowsOf(150, [255, 255, 255]),
          link: [286, 320, 354].map((x) => rowsOf(x, [0xff, 0x5c, 0xf0]).length),
        }
      },
      [up, metre],
    )
    expect(seen).toEqual({
      fills: [BLACK, BLACK, FLOOR, MUD, shade(0xff4055, 0.35), shade(0xffb020, 0.35)],
      path: [300],
      link: [1, 1, 3],
    })
  })

  test('asks for the mesh only after a change, a rollback or another size, and not while hidden', async () => {
    const seen = await page.evaluate(() => {
      const level = { width: 10, height: 10, tileSize: 40, tiles: new Uint8Array(100), areas: ['floor', 'mud'] }
      const { world } = worldOn(navMeshFromGrid(level, { agentRadii: [5, 30] }))
      const { navMesh } = world.navigation
      createBehaviorSystem(world)
      const snapshot = createSnapshot(world, { include: { navigation: world.navigation } })
      let pictures = 0
      const picture = navMesh.patchedPicture.bind(navMesh)
      navMesh.patchedPicture = (radius) => (pictures++, picture(radius))
      const view = createNavigationView(world, { parent: app.stage, tints: { mud: 0x00ff00 } })
      return [
        () => {},
        () => {},
        () => navMesh.setTile(2, 2, 'mud'),
        () => snapshot.restore(),
        () => (view.radius = 30),
        () => (navMesh.setTile(2, 2, 'wall'), (view.container.visible = false)),
        () => (view.container.visible = true),
      ].map((change) => {
        change()
        view.update()
        const pixel = shoot()
        return [pictures, pixel(103, 97), pixel(17, 203)]
      })
    })
    expect(seen).toEqual([
      [1, FLOOR, FLOOR],
      [1, FLOOR, FLOOR],
      [2, shade(0x00ff00, 0.45), FLOOR],
      [3, FLOOR, FLOOR],
      [4, FLOOR, BLACK],
      [4, BLACK, BLACK],
      [5, BLACK, BLACK],
    ])
  })

  test('draws anew only the polygons near a door, and then shows what a new view would', async () => {
    const { drawn, differences } = await page.evaluate(() => {
      const walls = Array.from({ length: 400 }, (_, at) => ({
        x: 20 * (at % 20) + 5,
        y: at - (at % 20) + 5,
        width: 6,
        height: 6,
      }))
      const { world } = worldOn(navMeshFromPlan({ floor: { x: 0, y: 0, width: 400, height: 400 }, walls }))
      const { navMesh } = world.navigation
      const drawn = []
      const picture = navMesh.patchedPicture.bind(navMesh)
      navMesh.patchedPicture = (radius) => {
        const { polygonsIn, ...rest } = picture(radius)
        const at = drawn.push(0) - 1
        return { ...rest, polygonsIn: (patch) => ((drawn[at] += patch.polygons.length), polygonsIn(patch)) }
      }
      const pictureOf = (view) => {
        for (const child of app.stage.children) child.visible = child === view.container
        view.update()
        app.render()
        return app.canvas.toDataURL()
      }
      const view = createNavigationView(world, { parent: app.stage })
      const open = pictureOf(view)
      const door = navMesh.addObstacle({ center: { x: 198, y: 198 }, size: { x: 8, y: 8 } })
      const shut = pictureOf(view)
      const fresh = pictureOf(createNavigationView(world, { parent: app.stage }))
      navMesh.removeObstacle(door)
      return { drawn, differences: [shut !== open, shut !== fresh, pictureOf(view) !== open] }
    })
    expect(differences).toEqual([true, false, false])
    expect(Math.max(drawn[1], drawn[3])).toBeLessThan(drawn[0] / 5)
  })

  test("the manual's example follows navigators as they come and go", async () => {
    const whites = await page.evaluate(() => {
      const plan = { floor: { x: 0, y: 0, width: 400, height: 400 } }
      const { world, spawn } = worldOn(navMeshFromPlan(plan, { agentRadius: 10 }))
      showNavigation(app, world)
      let now = performance.now()
      const ringsAt = () => {
        app.ticker.update((now += 100))
        const pixel = shoot()
        const isRinged = (x) => [-1, 0].some((shift) => String(pixel(x + 8 + shift, 101)) === '255,255,255')
        return [100, 200].filter(isRinged)
      }
      const first = spawn({ x: 100, y: 100 })
      const seen = [ringsAt()]
      const second = spawn({ x: 200, y: 100 })
      seen.push(ringsAt())
      for (const eid of [first, second]) seen.push((removeEntity(world, eid), ringsAt()))
      return seen
    })
    expect(whites).toEqual([[100], [100, 200], [200], []])
  })

  test('looking at another size changes nothing in the game', async () => {
    const [watched, unwatched] = await page.evaluate(() =>
      [true, false].map((isWatched) => {
        const tiles = Array.from({ length: 900 }, (_, tile) => +(tile % 17 === 3))
        const level = { width: 30, height: 30, tileSize: 16, tiles, areas: ['floor', 'wall'] }
        const { world, spawn, step } = worldOn(navMeshFromGrid(level))
        createBehaviorSystem(world)
        const view = createNavigationView(world, { parent: app.stage })
        const eids = []
        for (let frame = 0; frame < 120; frame++) {
          if (frame % 4 === 0) {
            eids.push(spawn({ x: 24, y: 24 + 3 * frame }, { radius: frame < 60 ? 5 : 10 }))
            walkTo(world, eids.at(-1), { x: 450, y: 450 }, { partial: true })
            world.navigation.navMesh.setTile(15, frame >> 3, 'wall')
          }
          view.radius = [14, 10, 0][frame % 3]
          if (isWatched) view.update(eids)
          step()
        }
        return hashState(world, { include: { navigation: world.navigation, position: world.position } })
      }),
    )
    expect(watched).toBe(unwatched)
  })

  test('bears 512 by 512 tiles, to the last polygon', async () => {
    const seen = await page.evaluate(() => {
      const isWall = (tile) => (tile & 1) === 1 && ((tile >> 9) & 1) === 1
      const tiles = Uint8Array.from({ length: 512 * 512 }, (_, tile) => +isWall(tile))
      const navMesh = navMeshFromGrid(
        { width: 512, height: 512, tileSize: 40, tiles, areas: ['floor', 'wall'] },
        { agentRadius: 4 },
      )
      const view = createNavigationView(worldOn(navMesh).world, { parent: app.stage })
      view.update()
      const corners = [0, -502 * 40].map((shift) => {
        app.stage.position.set(shift)
        const pixel = shoot()
        return [pixel(340, 340), pixel(300, 300)]
      })
      return { polygons: navMesh.picture().polygons.length, objects: view.container.children.length, corners }
    })
    expect(seen.polygons).toBeGreaterThan(50_000)
    expect(seen.objects).toBeLessThan(10)
    expect(seen.corners).toEqual([0, 1].map(() => [FLOOR, BLACK]))
  })

  test.each(['itself', 'its parent'])('is destroyed by %s, with its buffers', async (by) => {
    const seen = await page.evaluate((by) => {
      const { world } = worldOn(navMeshFromPlan({ floor: { x: 0, y: 0, width: 400, height: 400 } }))
      const parent = app.stage.addChild(new Container())
      const view = createNavigationView(world, { parent })
      view.update()
      const before = shoot()(103, 57)
      const buffers = view.container.children.flatMap(({ geometry }) => geometry.buffers)
      if (by !== 'itself') parent.destroy(true)
      view.destroy()
      view.update()
      return [before, shoot()(103, 57), parent.children.length, [...new Set(buffers.map(({ destroyed }) => destroyed))]]
    }, by)
    expect(seen).toEqual([FLOOR, BLACK, 0, [true]])
  })

  test('refuses bad input, and skips whoever cannot be drawn', async () => {
    const { messages, children, width } = await page.evaluate(() => {
      const { world, spawn } = worldOn(navMeshFromPlan({ floor: { x: 0, y: 0, width: 21, height: 21 } }))
      const parent = app.stage
      const view = createNavigationView(world, { parent })
      view.update([addEntity(world), 99, spawn({ x: NaN, y: 1 })])
      const messages = [
        () => createNavigationView({}, { parent }),
        () => createNavigationView(world, {}),
        () => createNavigationView(world, { parent, size: 1 }),
        () => createNavigationView(world, { parent, radius: -1 }),
        () => createNavigationView(world, { parent, tints: { lava: 0 } }),
        () => createNavigationView(world, { parent, tints: { floor: 'red' } }),
        () => view.update(1),
      ].map((attempt) => {
        try {
          return attempt()
        } catch (error) {
          return error.message
        }
      })
      return { messages, children: parent.children.length, width: view.container.width }
    })
    const causes = ['"navigation"', '"parent"', '"size"', '"radius"', '"lava"', '"red"', 'a list of entities']
    expect(messages).toEqual(causes.map((cause) => expect.stringContaining(cause)))
    expect([children, width]).toEqual([1, expect.closeTo(20, 1)])
  })
})
