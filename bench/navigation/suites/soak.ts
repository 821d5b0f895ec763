import { rounded } from '../../format.ts'
import { runWithGc } from '../../processes.ts'
import type { Report, Suite } from '../../suite.ts'
import type { Sample } from '../soak-process.ts'

export const soak: Suite = ({ smoke }) => {
  const [enemies, duration] = smoke ? [50, 0.1] : [1000, 30]
  const samples = runWithGc<Sample[]>(new URL('../soak-process.js', import.meta.url), enemies, duration)
  const megabytes = (bytes: number): number => bytes / 2 ** 20
  const rows = samples.map(({ minutes, deaths, heap, buffers }): [string, Report['table'][string]] => [
    `After ${rounded(minutes)} minutes`,
    { deaths, 'heap, MB': megabytes(heap), 'typed arrays, MB': megabytes(buffers) },
  ])
  // Each by itself, or the larger would hide a leak in the other.
  const growths = (['heap', 'buffers'] as const).map((kind) => samples.at(-1)![kind] / samples[0][kind])
  return {
    table: Object.fromEntries(rows),
    targets: [{ name: 'Memory after 30 minutes against 5', figure: Math.max(...growths), unit: '×', atMost: 1.1 }],
  }
}
