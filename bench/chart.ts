import { rounded } from './format.ts'

export interface Panel {
  title: string
  bars: { name: string; value: number; isOurs: boolean }[]
}

const [WIDTH, LABELS, BARS, ROW] = [760, 200, 480, 24]

/** Bars on a linear scale, which each panel has to itself. The names are the benchmark's own, and need no escaping. */
export function barChart(heading: string, panels: readonly Panel[]): string {
  let y = 28
  const parts = [`<text x="16" y="${y}" font-size="16" font-weight="600">${heading}</text>`]
  for (const { title, bars } of panels) {
    parts.push(`<text x="16" y="${(y += ROW * 1.5)}" font-weight="600">${title}</text>`)
    const longest = Math.max(...bars.map(({ value }) => value))
    for (const { name, value, isOurs } of bars.toSorted((a, b) => a.value - b.value)) {
      const length = Math.max(1, Math.round((BARS * value) / longest))
      const colour = isOurs ? '#0969da' : '#8c959f'
      const style = isOurs ? ` fill="${colour}" font-weight="600"` : ''
      parts.push(
        `<text x="${LABELS - 10}" y="${(y += ROW)}" text-anchor="end"${style}>${name}</text>`,
        `<rect x="${LABELS}" y="${y - 13}" width="${length}" height="17" fill="${colour}"/>`,
        `<text x="${LABELS + length + 6}" y="${y}"${style}>${rounded(value)}</text>`,
      )
    }
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + ROW}" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%" height="100%" fill="#fff"/>
${parts.join('\n')}
</svg>
`
}
