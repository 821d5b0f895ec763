import { Application } from 'pixi.js'
import { Connection } from './connection.ts'
import { doingsIn } from './doing.ts'
import { byId, showDoings, showStatus } from './panel.ts'
import { Scene } from './scene.ts'

/** Each tab is a player of its own, and keeps it through a reload. */
function secretOfTab(): number {
  const secret = sessionStorage.getItem('secret') ?? String(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n)
  sessionStorage.setItem('secret', secret)
  return Number(secret)
}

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

  const scene = app.stage.addChild(new Scene())
  const world = new URLSearchParams(location.search).get('room') ?? 'graveyard'
  byId('room').textContent = world
  const connection = new Connection(
    [location.origin],
    { world, secret: secretOfTab() },
    {
      onUpdate(view) {
        const doings = doingsIn(view)
        scene.show(view, doings)
        showDoings(doings, view)
        showStatus('Connected', true)
      },
      onLost: (reason) => showStatus(reason, false),
    },
  )
  app.ticker.add(({ deltaMS }) => scene.draw(app.screen, deltaMS / 1000))
  app.canvas.onclick = ({ offsetX, offsetY }) => connection.walkTo(scene.groundAt({ x: offsetX, y: offsetY }))
  byId('drop').onclick = () => connection.drop()
}

start().catch((error: unknown) => showStatus(`Could not start: ${String(error)}`, false))
