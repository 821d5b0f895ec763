import { runAutopilot } from '../game/autopilot.ts'
import type { Game } from '../game/game.ts'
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

const DRAG_PIXELS = 5
const PICK_PIXELS = 12

/** Turns keys, the pointer and the panel's controls into orders for the player, the camera and the clock. */
export class Controls {
  /** Whether the camera stays with an enemy that was picked in the editor. */
  followsEnemy = false
  readonly follow = byId<HTMLInputElement>('follow')
  private readonly autopilot = byId<HTMLInputElement>('autopilot')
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
      swing: () => this.takeOver().swing(),
      shout: () => this.takeOver().shout(),
      pause: () => clock.togglePause(),
      step: () => clock.askForStep(),
      fit: () => {
        this.follow.checked = this.followsEnemy = false
        camera.fitArena()
      },
    }
    for (const [id, command] of Object.entries(commands)) byId(id).addEventListener('click', command)
    clock.debug.onPauseChange((isPaused) => (byId('pause').textContent = isPaused ? 'Resume' : 'Pause'))
    this.autopilot.addEventListener('change', () => game.player.run(0, 0))
    const tiers = Object.assign(byId<HTMLInputElement>('tiers'), { checked: game.tiers.enabled })
    tiers.addEventListener('change', () => (game.tiers.enabled = tiers.checked))
    this.listenToKeys({
      Space: commands.swing,
      KeyE: commands.shout,
      KeyP: commands.pause,
      Period: commands.step,
      Escape: () => inspector.select(undefined),
    })
    this.listenToPointer(canvas)
  }

  /** Call before each step of the game. */
  drivePlayer(): void {
    if (this.autopilot.checked) return runAutopilot(this.game)
    const directions = [...this.held].flatMap((code) => (code in DIRECTIONS ? [DIRECTIONS[code]] : []))
    const [x, z] = [0, 1].map((axis) => directions.reduce((sum, direction) => sum + direction[axis], 0))
    // With no key down, a walk that a click began goes on.
    if (directions.length > 0 || this.isSteering) this.game.player.run(x, z)
    this.isSteering = directions.length > 0
    if (this.held.has('Space')) this.game.player.swing()
  }

  /** Switches the scripted player off. */
  private takeOver(): Game['player'] {
    if (this.autopilot.checked) this.game.player.run(0, 0)
    this.autopilot.checked = false
    return this.game.player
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
        this.takeOver().walkTo(point)
      press = undefined
    })
    canvas.addEventListener('pointercancel', () => (press = undefined))
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault()
      camera.zoomAt(event.offsetX, event.offsetY, Math.exp(-event.deltaY / 600))
    })
  }
}
