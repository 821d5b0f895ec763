import { createServer } from 'vite'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import config from '../../vite.config.ts'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'

// What runs in the page has the globals of sprites-page/stage.ts, and a black canvas of 200 by 200.

const RENDERERS = [
  ['WebGL 2', { preference: 'webgl' }, 'mesh'],
  ['WebGPU', { preference: 'webgpu' }, 'mesh'],
  ['WebGL 1', { preference: 'webgl', preferWebGLVersion: 1 }, 'particle'],
  ['a canvas', { preference: 'canvas' }, 'particle'],
]

const WEBGPU_IN_SOFTWARE = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
]

const near = (...rgb) => rgb.map((value) => expect.closeTo(value, -0.7))

describe.skipIf(!hasBrowser)('sprites in Chromium', { timeout: 120_000 }, () => {
  let server, browser

  beforeAll(async () => {
    server = await createServer({
      configFile: false,
      root: `${ROOT}test/pixi/sprites-page`,
      cacheDir: `${ROOT}node_modules/.vite/sprites`,
      resolve: config.resolve,
      logLevel: 'error',
      server: { port: 0, host: '127.0.0.1' },
    })
    await server.listen()
    browser = await launchBrowser(WEBGPU_IN_SOFTWARE)
  })

  afterAll(async () => {
    await browser?.close()
    await server?.close()
  })

  describe.each(RENDERERS)('on %s', (_, renderer, pipe) => {
    const isCanvas = renderer.preference === 'canvas'
    const errors = []
    let page

    beforeAll(async () => {
      page = await browser.newPage()
      page.on('pageerror', (error) => errors.push(error.message))
      page.on('console', (message) => {
        if (message.type() === 'error' || /INVALID_|PixiJS/.test(message.text())) errors.push(message.text())
      })
      await page.goto(`${server.resolvedUrls.local[0]}?renderer=${JSON.stringify(renderer)}`)
      await page.waitForFunction(() => globalThis.scene)
    })

    afterAll(() => page?.close())

    afterEach(async () => {
      await page.evaluate(() => clearStage())
      if (errors.length > 0) throw new Error(errors.splice(0).join('\n'))
    })

    test('each has its place, width and tint, the later above the earlier, and one at NaN hides no other', async () => {
      const seen = await page.evaluate(() => {
        const { parent, add, look } = scene()
        add({ x: NaN, y: NaN })
        add({ x: 50, y: 100, tint: 0x1234fe })
        add({ x: 150, y: 100, size: 40 })
        add({ x: 150, y: 100, size: 10, tint: 0xff0000 })
        const colours = look([40, 90], [59, 109], [39, 100], [50, 110], [130, 80], [150, 100])
        return [app.renderer.name, parent.children[0].children[0].renderPipeId, ...colours]
      })
      expect(seen).toEqual([renderer.preference, pipe, [0x12, 0x34, 0xfe], [0x12, 0x34, 0xfe], '.', '.', 'W', 'R'])
    })

    test('each shows its own frame of a sheet, in its shape, turned clockwise', async () => {
      const seen = await page.evaluate(() => {
        const textures = [part(3), part(1, 2, { dynamic: true })]
        const { columns, add, look } = scene(textures)
        const eid = add({ x: 100, y: 100, size: 80, frame: 1 })
        return [
          () => {},
          () => (columns.rotation[eid] = Math.PI / 2),
          () => ((textures[1].frame.x = 0), textures[1].update()),
          () => (columns.frame[eid] = 0),
        ].map((change) => (change(), look([70, 105], [130, 105], [105, 70], [105, 130]).join('')))
      })
      expect(seen).toEqual(['RG..', '..RG', '..WR', 'BBBB'])
    })

    // Pixi's canvas renderer draws particles without their trim or turn, and amiss in a render group or under a filter.
    test.skipIf(isCanvas)('a frame that the sheet holds trimmed or turned is put right', async () => {
      const seen = await page.evaluate(() => {
        const trimmed = { orig: new pixi.Rectangle(0, 0, 32, 32), trim: new pixi.Rectangle(16, 0, 16, 16) }
        const { columns, add, look } = scene([
          part(1, 1, trimmed),
          part(1, 2, { orig: new pixi.Rectangle(0, 0, 16, 32), rotate: 2 }),
        ])
        const eid = add({ x: 100, y: 100, size: 40 })
        const quarters = () => look([90, 90], [110, 90], [90, 110], [110, 110]).join('')
        return [quarters(), ((columns.frame[eid] = 1), quarters())]
      })
      expect(seen).toEqual(['.R..', 'GGRR'])
    })

    test('they come and go, by ones and by thousands', async () => {
      const seen = await page.evaluate(() => {
        const { add, remove, look } = scene(part(0), 6000)
        const ends = () => look([20, 20], [100, 100], [180, 180]).join('')
        const steps = [ends()]
        const first = add({ x: 20, y: 20 })
        steps.push(ends())
        const crowd = Array.from({ length: 5000 }, () => add({ x: 100, y: 100, size: 2 }))
        const last = add({ x: 180, y: 180, tint: 0x00ff00 })
        for (const gone of [[], [last], crowd, [first]]) steps.push((gone.forEach(remove), ends()))
        add({ x: 100, y: 100, tint: 0x0000ff })
        return [...steps, ends()]
      })
      expect(seen).toEqual(['...', 'W..', 'WWG', 'WW.', 'W..', '...', '.B.'])
    })

    test.each(isCanvas ? [false] : [false, true])(
      "they follow the parent's transform, alpha and blending (render group: %s)",
      async (is) => {
        const seen = await page.evaluate((isRenderGroup) => {
          app.stage.addChild(new pixi.Graphics().rect(100, 0, 100, 200).fill(0x0000ff))
          const { parent, add, look } = scene()
          add({ x: 20, y: 0, tint: 0xff0000 })
          if (isRenderGroup) parent.enableRenderGroup()
          Object.assign(parent, { x: 100, y: 50, angle: 90, scale: 2, alpha: 0.5 })
          parent.children[0].blendMode = 'add'
          return look([82, 72], [118, 108], [78, 90])
        }, is)
        expect(seen).toEqual([near(128, 0, 0), near(128, 0, 255), '.'])
      },
    )

    test.skipIf(isCanvas)('they show under a filter, under a mask and in a texture', async () => {
      const seen = await page.evaluate(() => {
        const { parent, add, look } = scene()
        add({ x: 100, y: 100, tint: 0xff0000 })
        add({ x: 150, y: 150, tint: 0x00ff00 })
        const both = () => look([100, 100], [150, 150])
        parent.filters = new pixi.AlphaFilter({ alpha: 0.5 })
        const filtered = both()
        parent.filters = []
        parent.mask = app.stage.addChild(new pixi.Graphics().rect(0, 0, 120, 120).fill(0xffffff))
        const masked = both()
        parent.mask = null
        const picture = app.renderer.extract.canvas(app.renderer.generateTexture(parent))
        return [
          ...filtered,
          ...masked,
          ...coloursIn(
            picture,
            [14, 39, 64].map((at) => [at, at]),
          ),
        ]
      })
      expect(seen).toEqual([near(128, 0, 0), near(0, 128, 0), 'R', '.', 'R', '.', 'G'])
    })

    test('a system whose parent is destroyed leaves the others as they are', async () => {
      const seen = await page.evaluate(() => {
        const [first, second] = [scene(part(1)), scene(part(2))]
        first.add({ x: 50, y: 50 })
        second.add({ x: 150, y: 50 })
        const both = () => (first.update(), second.look([50, 50], [150, 50]).join(''))
        return [both(), (first.parent.destroy({ children: true }), both())]
      })
      expect(seen).toEqual(['RG', '.G'])
    })

    test.runIf(renderer.preference === 'webgl')('they come back after the context is lost', async () => {
      const seen = await page.evaluate(async () => {
        const { add, look } = scene([part(0), part(3)])
        add({ x: 100, y: 100, frame: 1 })
        const before = look([100, 100], [50, 50])
        const loss = app.renderer.gl.getExtension('WEBGL_lose_context')
        const next = (event) => new Promise((resolve) => app.canvas.addEventListener(event, () => setTimeout(resolve)))
        loss.loseContext()
        await next('webglcontextlost')
        add({ x: 50, y: 50 })
        look()
        loss.restoreContext()
        await next('webglcontextrestored')
        return [...before, ...look([100, 100], [50, 50])]
      })
      expect(seen).toEqual(['B', '.', 'B', 'W'])
    })
  })
})
