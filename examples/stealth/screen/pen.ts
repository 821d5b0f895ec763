import type { Vec3 } from 'hordetree'
import { FLOOR } from '../game/level.ts'

export type Pen = ReturnType<typeof createPen>

/** Draws on a canvas in metres, at whatever size the page gives it. */
export function createPen(canvas: HTMLCanvasElement) {
  const context = canvas.getContext('2d')!
  let scale = 1
  new ResizeObserver(() => {
    scale = (canvas.clientWidth * devicePixelRatio) / FLOOR.width
    canvas.width = FLOOR.width * scale
    canvas.height = FLOOR.height * scale
    context.scale(scale, scale)
  }).observe(canvas)

  function paint(colour: string, lineWidth: number | undefined, trace: () => void): void {
    context.fillStyle = context.strokeStyle = colour
    context.lineWidth = lineWidth ?? 0
    context.beginPath()
    trace()
    if (lineWidth) context.stroke()
    else context.fill()
  }

  return {
    boxes: (boxes: (typeof FLOOR)[], colour: string, margin = 0) =>
      paint(colour, undefined, () => {
        for (const { x, y, width, height } of boxes) {
          context.rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin)
        }
      }),
    polygon: (corners: Vec3[], colour: string) =>
      paint(colour, undefined, () => corners.forEach(({ x, y }) => context.lineTo(x, y))),
    /** A disc or, with a line width, a share of a ring. */
    circle: ({ x, y }: Vec3, radius: number, colour: string, lineWidth?: number, share = 1) =>
      paint(colour, lineWidth, () => context.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI)),
    text({ x, y }: Vec3, text: string, colour: string): void {
      context.save()
      // In pixels, since browsers lay out a font of half a pixel badly.
      context.resetTransform()
      context.font = `600 ${0.45 * scale}px system-ui, sans-serif`
      context.textAlign = 'center'
      context.fillStyle = colour
      context.fillText(text, x * scale, y * scale)
      context.restore()
    },
  }
}
