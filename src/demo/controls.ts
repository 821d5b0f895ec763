import { getTravelState } from 'hordetree/navigation'
import type { Game } from '../game/game.ts'
import type { Order } from '../game/orders.ts'
import type { Camera } from './camera.ts'
import type { Clock } from './clock.ts'
import { byId } from './dom.ts'
import type { Inspector } from './inspector.ts'

// By place on the keyboard, so that other layouts get the same four keys.
const DIRECTIONS: Record<string, [x: number, z: number]> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
}

const STAND: Order = { kind: 'run', x: 0, z: 0 }

const DRAG_PIXELS = 5
const PICK_PIXELS = 12

/** Turns keys, the pointer and the panel's controls into orders for the player, the camera and the clock. */
export class Controls {
  /** Whether the camera stays with an enemy that was picked in the editor. */
  followsEnemy = false
  readonly follow = byId<HTMLInputElement>('follow')
  private readonly autopilot = byId<HTMLInputElement>('autopilot')
  private readonly tiers = byId<HTMLInputElement>('tiers')
  /** For the next frame. Nothing here changes the game itself, or a replay would lack it. */
  private orders: Order[] = []
  private readonly held = new Set<string>()
  private isSteering = false

  constructor(
    private readonly game: Game,
    private readonly camera: Camera,
    private readonly inspector: Inspector,
    clock: Clock,
    canvas: HTMLCanvasElement,
  ) {
    const commands: Record<string, () => void> = {
      swing: () => this.takeOver({ kind: 'swing' }),
      shout: () => this.takeOver({ kind: 'shout' }),
      pause: () => clock.togglePause(),
      step: () => clock.askForStep(),
      fit: () => {
        this.follow.checked = this.followsEnemy = false
        camera.fitArena()
      },
    }
    for (const [id, command] of Object.entries(commands)) byId(id).addEventListener('click', command)
    clock.debug.onPauseChange((isPaused) => (byId('pause').textContent = isPaused ? 'Resume' : 'Pause'))
    this.autopilot.addEventListener('change', () => this.orders.push(STAND))
    this.tiers.checked = game.tiers.enabled
    this.tiers.addEventListener('change', () => this.orders.push({ kind: 'tiers', enabled: this.tiers.checked }))
    this.listenToKeys({
      Space: commands.swing,
      KeyE: commands.shout,
      KeyP: commands.pause,
      Period: commands.step,
      Escape: () => inspector.select(undefined),
    })
    this.listenToPointer(canvas)
  }

  /** The input of the next frame. */
  takeOrders(): Order[] {
    const orders = this.orders.splice(0)
    if (this.autopilot.checked) return [...orders, { kind: 'autopilot' }]
    const directions = [...this.held].flatMap((code) => (code in DIRECTIONS ? [DIRECTIONS[code]] : []))
    const [x, z] = [0, 1].map((axis) => directions.reduce((sum, direction) => sum + direction[axis], 0))
    // With no key down, a walk that a click began goes on.
    if (directions.length > 0) orders.push({ kind: 'run', x, z })
    else if (this.isSteering) orders.unshift(STAND)
    this.isSteering = directions.length > 0
    if (this.held.has('Space')) orders.push({ kind: 'swing' })
    return orders
  }

  /** Orders were meant for the state that has gone, and a key that was down in the new one may be up now. */
  followJump(): void {
    const { world, player, tiers } = this.game
    this.orders = []
    this.tiers.checked = tiers.enabled
    this.isSteering = player.eid !== undefined && getTravelState(world, player.eid) === 'steered'
  }

  /** Switches the scripted player off. */
  private takeOver(...orders: Order[]): void {
    if (this.autopilot.checked) this.orders.push(STAND)
    this.autopilot.checked = false
    this.orders.push(...orders)
  }

  private listenToKeys(commands: Record<string, () => void>): void {
    addEventListener('keydown', (event) => {
      const { code } = event
      const target = event.target as Element
      const isForControl = target.matches('[type=number]') || (code === 'Space' && target.matches('button, input'))
      if (isForControl || event.ctrlKey || event.metaKey || event.altKey || !(code in DIRECTIONS || code in commands))
        return
      event.preventDefault()
      this.held.add(code)
      if (code in commands) return commands[code]()
      this.takeOver()
      this.follow.checked = true
      this.followsEnemy = false
    })
    addEventListener('keyup', ({ code }) => this.held.delete(code))
    addEventListener('blur', () => this.held.clear())
    // A clicked control would keep the focus, and take Space from the player. One reached by keyboard keeps it.
    addEventListener('click', ({ detail }) => {
      const focused = document.activeElement
      if (detail > 0 && focused instanceof HTMLElement && focused.matches('button, [type=checkbox]')) focused.blur()
    })
  }

  private listenToPointer(canvas: HTMLCanvasElement): void {
    const { camera } = this
    let press: { x: number; y: number; isDrag: boolean } | undefined
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId)
      press = { x: event.offsetX, y: event.offsetY, isDrag: false }
    })
    canvas.addEventListener('pointermove', ({ offsetX: x, offsetY: y }) => {
      if (!press || (!press.isDrag && Math.hypot(x - press.x, y - press.y) < DRAG_PIXELS)) return
      this.follow.checked = this.followsEnemy = false
      camera.panBy(x - press.x, y - press.y)
      press = { x, y, isDrag: true }
    })
    canvas.addEventListener('pointerup', ({ offsetX, offsetY }) => {
      const point = camera.groundAt(offsetX, offsetY)
      const isClick = press?.isDrag === false
      if (isClick && !this.inspector.pick(point, Math.max(0.8, PICK_PIXELS / camera.scale)))
        this.takeOver({ kind: 'walkTo', goal: point })
      press = undefined
    })
    canvas.addEventListener('pointercancel', () => (press = undefined))
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault()
      camera.zoomAt(event.offsetX, event.offsetY, Math.exp(-event.deltaY / 600))
    })
  }
}
