import type { Translate } from '../job.ts'

export const translateBehavior3: Translate = () => ({ trees: [] })
