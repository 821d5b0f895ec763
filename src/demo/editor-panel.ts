import { connectEditor, type Debugger, type PickingOptions } from 'hordetree/debug'
import { nodes } from '../game/nodes.ts'
import { documents } from '../game/trees.ts'
import type { GameWorld } from '../game/world.ts'
import { byId } from './dom.ts'
import type { Inspector } from './inspector.ts'

/** The static site has no server to hold files, so there the editor works on the game's own trees. */
const EDITOR_URL = import.meta.env.DEV ? './__hordetree/#file=enemy.tree.json' : './editor/index.html?trees=game'
const LEAST_PIXELS = 240
const KEY_STEP_PIXELS = 40

/** Shows the editor beside the arena, and has both look at the same enemy. */
export class EditorPanel {
  private isAttached = false
  /** The enemy that both agreed on last. */
  private shared: number | undefined

  constructor(
    world: GameWorld,
    private readonly debug: Debugger,
    private readonly inspector: Inspector,
    picking: PickingOptions,
  ) {
    connectEditor(world, { handlesPause: true, trees: { documents, nodes }, picking }).onOpenChange((isOpen) => {
      this.isAttached = isOpen
      if (!isOpen) this.debug.trace((this.shared = undefined))
    })
    this.listenToToggle()
    this.listenToGrip()
  }

  /** Call on each frame. Returns whether the editor has just picked an enemy. */
  shareSelection(): boolean {
    const { debug, inspector } = this
    if (!this.isAttached) return false
    // Both lose an enemy that dies, but the inspector remembers it for a rewind.
    if (debug.traced === undefined && inspector.eid === undefined) this.shared = undefined
    if (debug.traced !== this.shared) {
      inspector.select((this.shared = debug.traced))
      return this.shared !== undefined
    }
    if (inspector.eid !== this.shared) debug.trace((this.shared = inspector.eid))
    return false
  }

  private listenToToggle(): void {
    const frame = byId<HTMLIFrameElement>('editor')
    const toggle = byId('edit')
    toggle.hidden = false
    toggle.addEventListener('click', () => {
      const isOpen = document.body.classList.toggle('editing')
      // Closing only hides it, so that unsaved edits stay. The editor lets go of the game meanwhile.
      frame.hidden = !isOpen
      frame.src ||= EDITOR_URL
      toggle.textContent = isOpen ? 'Close the editor' : 'Edit the trees'
    })
  }

  private listenToGrip(): void {
    const grip = byId('grip')
    function moveTo(x: number): void {
      const left = Math.max(LEAST_PIXELS, Math.min(innerWidth - LEAST_PIXELS, x))
      document.body.style.setProperty('--arena-width', `${(100 * left) / innerWidth}%`)
    }
    grip.addEventListener('pointerdown', ({ pointerId }) => grip.setPointerCapture(pointerId))
    grip.addEventListener('pointermove', ({ pointerId, x }) => grip.hasPointerCapture(pointerId) && moveTo(x))
    grip.addEventListener('keydown', (event) => {
      const direction = Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft')
      if (direction === 0) return
      event.stopPropagation()
      moveTo(grip.offsetLeft + direction * KEY_STEP_PIXELS)
    })
  }
}
