import { storageForCount } from '../../program/columns.ts'
import { allOf, chain, effect, firstOf, test } from '../../program/flow.ts'
import { constant, FALSE, less, read, write } from '../../program/terms.ts'
import { SUCCESS } from '../../base/status.ts'
import { AT_LEAST_ONE, builtIn } from './built-in.ts'

export const memorySequence = builtIn({
  kind: 'composite',
  description:
    'A sequence that keeps its place when it fails or is halted, and starts over only once it has succeeded.',
  children: AT_LEAST_ONE,
  lower(_, node) {
    const done = node.state('done', storageForCount(node.children.length), { points: 'atNext' })
    const stages = node.children.map((child, index) =>
      firstOf(test(less(constant(index), read(done))), allOf(child, effect(write(done, constant(index + 1))))),
    )
    return chain(SUCCESS, [...stages, effect(write(done, FALSE))])
  },
})
