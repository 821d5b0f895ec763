import { END_OF_ROWS, type Hash } from '../../base/hash.ts'
import type { TypedArray } from '../typed-array.ts'
import { bitsOf, GROUP } from './bits.ts'
import { isZero } from './words.ts'

/** The same as `hash.rows` of the whole array, but quick over stretches of zeros. */
export function hashRows(hash: Hash, data: TypedArray): Hash {
  const { doubles } = bitsOf(data)
  const rowsEach = (4 * GROUP) / data.BYTES_PER_ELEMENT
  let row = 0
  for (let at = 0; doubles && at < doubles.length; at += GROUP / 2, row += rowsEach)
    if (!isZero(doubles, at)) hash.stretch(data, row, row + rowsEach)
  return hash.stretch(data, row, data.length).word(END_OF_ROWS)
}
