import type { Translate } from '../job.ts'

export const translateBtcpp: Translate = () => ({ trees: [] })
