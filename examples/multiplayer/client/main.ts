import { Application } from 'pixi.js'
import { Connection } from './connection.ts'
import { doingsIn } from './doing.ts'
import { byId, showDoings, showStatus } from './panel.ts'
import { Scene } from './scene.ts'

async function start(): Promise<void> {
  const app = new Application()
  const arena = byId('arena')
  await app.init({
    resizeTo: arena,
    backgroundAlpha: 0,
    antialias: true,
    autoDensity: true,
    resolution: devicePixelRatio,
  })
  arena.append(app.canvas)

  let scene: Scene | undefined
  const connection = new Connection({
    onFrame(view, entered) {
      if (scene?.view !== view) {
        scene?.destroy({ children: true })
        scene = app.stage.addChild(new Scene(view))
      }
      const doings = doingsIn(view.receiver)
      scene.show(doings, entered)
      showDoings(doings, view)
      showStatus('Connected', true)
    },
    onLost: (reason) => showStatus(reason, false),
  })
  app.ticker.add(({ deltaMS }) => scene?.draw(app.screen, connection.lookout!, deltaMS / 1000))
  app.canvas.onclick = ({ offsetX, offsetY }) => scene && connection.lookFrom(scene.groundAt(offsetX, offsetY))
  byId('drop').onclick = () => connection.drop()
}

start().catch((error: unknown) => showStatus(`Could not start: ${String(error)}`, false))
