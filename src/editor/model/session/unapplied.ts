import { quote } from '../../../engine/base/index.ts'
import { without, type Change, type Unapplied } from './state.ts'

/** Takes note of a field's text that the tree lacks or, with undefined, that there is none. */
export const holdText =
  (field: string, held: Unapplied | undefined): Change =>
  (state) => {
    if (held) return { ...state, unapplied: new Map(state.unapplied).set(field, held) }
    return state.unapplied.has(field) ? { ...state, unapplied: without(state.unapplied, field) } : state
  }

export const markLeftOut: Change = (state) => ({
  ...state,
  unapplied: new Map(Array.from(state.unapplied, ([field, held]) => [field, { ...held, isLeftOut: true }])),
})

export const describeUnapplied = ({ text, place }: Unapplied): string =>
  `${text.trim() === '' ? 'the empty text' : quote(text)} in ${place}`
