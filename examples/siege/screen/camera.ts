import type { Application, PointData, Size } from 'pixi.js'

const MOST_ZOOM = 2.5
/** A pointer that moves further than this between press and release has dragged. */
const CLICK_SLACK = 5

/** Pans and zooms the stage, within the level. `onClick` gets a place in the level. */
export function addCamera(
  { stage, canvas, screen, renderer }: Application,
  level: Size,
  onClick: (place: PointData) => void,
): void {
  let dragged = 0

  /** Keeps the place that is under the pointer there. */
  function zoom(factor: number, pointer: PointData): void {
    const place = stage.toLocal(pointer)
    const least = Math.min(screen.width / level.width, screen.height / level.height)
    const scale = Math.max(least, Math.min(MOST_ZOOM, stage.scale.x * factor))
    stage.scale.set(scale)
    moveTo(pointer.x - place.x * scale, pointer.y - place.y * scale)
  }

  function moveTo(x: number, y: number): void {
    const within = (at: number, spare: number): number => (spare > 0 ? spare / 2 : Math.max(spare, Math.min(0, at)))
    stage.x = within(x, screen.width - level.width * stage.scale.x)
    stage.y = within(y, screen.height - level.height * stage.scale.y)
  }

  canvas.addEventListener('wheel', (event) => {
    event.preventDefault()
    zoom(2 ** (-event.deltaY / 500), { x: event.offsetX, y: event.offsetY })
  })
  canvas.addEventListener('pointerdown', ({ pointerId }) => {
    dragged = 0
    canvas.setPointerCapture(pointerId)
  })
  canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
    if (!buttons) return
    dragged += Math.hypot(movementX, movementY)
    moveTo(stage.x + movementX, stage.y + movementY)
  })
  canvas.addEventListener('click', ({ offsetX: x, offsetY: y }) => {
    if (dragged <= CLICK_SLACK) onClick(stage.toLocal({ x, y }))
  })
  renderer.on('resize', () => zoom(1, stage))
  stage.scale.set(Math.max(screen.width / level.width, screen.height / level.height))
  moveTo(0, (screen.height - level.height * stage.scale.y) / 2)
}
