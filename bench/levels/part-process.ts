import type { Settings } from '../suite.ts'
import { builds } from './builds.ts'
import { frames } from './frames.ts'
import { searches } from './searches.ts'
import { trips } from './trips.ts'

const PARTS = { builds, trips, searches, frames }

export type Part = keyof typeof PARTS

process.once('message', async ({ part, settings }: { part: Part; settings: Settings }) => {
  process.send!(await PARTS[part](settings))
})
