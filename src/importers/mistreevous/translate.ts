import type { Translate } from '../job.ts'

export const translateMistreevous: Translate = () => ({ trees: [] })
