import { quote } from '../../engine/base/index.ts'
import type { Vec2, Vec3 } from '../../engine/index.ts'

/** How a click in the game becomes a point for the editor. */
export interface PickingOptions {
  /** The element that shows the game. */
  canvas: object
  /** Gets CSS pixels from the canvas's top left. Gives the place in the world, or undefined where there is none. */
  pointAt: (x: number, y: number) => Vec2 | Vec3 | undefined
  /** The axis that is left out for a `vec2`, and is 0 where a `vec3` lacks it. `"z"` by default. */
  up?: 'y' | 'z'
}

export interface PickRequest {
  /** The field's name, to show. */
  subject: string
  type: 'point' | 'vec2' | 'vec3'
  /** Whether it takes any number of points, in order. */
  isRoute: boolean
}

const COLOUR = '#ffc247'
/** All by which a game may notice a click. */
const PRESSES = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'dblclick'] as const

export function checkPicking({ canvas, pointAt, up = 'z' }: PickingOptions): void {
  if (!(globalThis.Element && canvas instanceof Element))
    throw new TypeError(`"picking.canvas" must be the element that shows the game, not ${quote(canvas)}.`)
  if (typeof pointAt !== 'function') throw new TypeError(`"picking.pointAt" must be a function, not ${quote(pointAt)}.`)
  if (up !== 'y' && up !== 'z') throw new TypeError(`"picking.up" must be "y" or "z", not ${quote(up)}.`)
}

function partsOf(point: Vec2 | Vec3, type: PickRequest['type'], up: PickingOptions['up']): number[] {
  const given = 'z' in point ? [point.x, point.y, point.z] : [point.x, point.y]
  if (!given.every(Number.isFinite))
    throw new Error(`The game's pointAt gave (${given.join(', ')}), which is no point.`)
  const parts = given.map((part) => Number(part.toFixed(Math.abs(part) < 100 ? 2 : 1)) + 0)
  const height = up === 'y' ? 1 : 2
  if (type === 'vec2' && parts.length === 3) return parts.toSpliced(height, 1)
  return type === 'vec3' && parts.length === 2 ? parts.toSpliced(height, 0, 0) : parts
}

/** A label at a place in the window. Its looks are set here, as the page has none of the editor's styles. */
function showLabel(text: string, x: number, y: number): HTMLElement {
  const label = document.body.appendChild(document.createElement('div'))
  label.textContent = text
  label.style.cssText = `position: fixed; z-index: 2147483647; left: ${x}px; top: ${y}px; translate: -50% -50%;
    padding: 3px 10px; border-radius: 14px; color: #111; background: ${COLOUR}; font: 600 13px system-ui, sans-serif;
    box-sizing: border-box; width: max-content; text-align: center; pointer-events: none`
  return label
}

/** Takes the clicks on the game's canvas for itself, until it ends. The wheel, other buttons and keys stay the game's. */
export class Picking {
  /** Undefined if it was cancelled. */
  readonly points: Promise<number[][] | undefined>
  private readonly picked: number[][] = []
  private readonly ending = new AbortController()
  private settle!: (points: number[][] | undefined | Promise<never>) => void

  constructor(
    private readonly options: PickingOptions,
    private readonly request: PickRequest,
  ) {
    this.points = new Promise((resolve) => (this.settle = resolve))
    const canvas = options.canvas as HTMLElement
    // On the window and on the way down, so before any listener on the canvas.
    const early = { capture: true, signal: this.ending.signal }
    function take(event: MouseEvent): boolean {
      const isOurs = event.button === 0 && canvas.contains(event.target as Node)
      if (isOurs) event.stopImmediatePropagation()
      return isOurs
    }
    for (const type of PRESSES) addEventListener(type, take, early)
    addEventListener('click', (event) => take(event) && this.onClick(event, canvas), early)
    addEventListener('keydown', (event) => this.onKey(event), early)
    this.showHint(canvas)
  }

  end(keepsPoints: boolean): void {
    this.ending.abort()
    this.settle(keepsPoints && this.picked.length > 0 ? this.picked : undefined)
  }

  private showHint(canvas: HTMLElement): void {
    const { subject, isRoute } = this.request
    const text = isRoute
      ? `Click each point of ${subject}. Enter finishes, Esc cancels.`
      : `Click a point for ${subject}. Esc cancels.`
    const { left, top, width } = canvas.getBoundingClientRect()
    const hint = showLabel(text, left + width / 2, Math.max(0, top) + 30)
    hint.style.maxWidth = `${width - 16}px`
    // An animation overrides the game's own styles without changing them.
    const frame = { cursor: 'crosshair', outline: `3px solid ${COLOUR}`, outlineOffset: '-3px' }
    const look = canvas.animate([frame, frame], { fill: 'forwards' })
    this.ending.signal.addEventListener('abort', () => {
      hint.remove()
      look.cancel()
    })
  }

  private onClick({ clientX, clientY, detail }: MouseEvent, canvas: HTMLElement): void {
    const { isRoute, type } = this.request
    if (isRoute && detail > 1) return this.end(true)
    const { left, top } = canvas.getBoundingClientRect()
    try {
      const point = this.options.pointAt(clientX - left, clientY - top)
      if (point) this.picked.push(partsOf(point, type, this.options.up))
      // It fades, since it would not follow the camera.
      const mark = showLabel(point ? String(this.picked.length) : 'Not here', clientX, clientY)
      mark.animate({ opacity: [1, 1, 1, 0] }, 3000).onfinish = () => mark.remove()
      if (point && !isRoute) this.end(true)
    } catch (error) {
      this.settle(Promise.reject(error as Error))
      this.end(false)
    }
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' && event.key !== 'Enter') return
    event.preventDefault()
    event.stopImmediatePropagation()
    this.end(event.key === 'Enter')
  }
}
