import fc from 'fast-check'

export const ACTIONS = ['A', 'B', 'Идти', 'Sequence']
export const CONDITIONS = ['P', 'Q', '見える', 'is-near']
export const CALLBACKS = ['In', 'Each']
export const EXITS = ['Out', 'Done']
export const PROPERTIES = { speed: 4.5, tree: 7 }
export const TICKS = 14

/** Grows MDSL from a list of numbers. `exact` keeps to what runs the same here and in Mistreevous. */
function write(numbers, exact) {
  let at = 0
  const next = (count) => numbers[at++ % numbers.length] % count
  const pick = (...choices) => choices[next(choices.length)]
  const gap = () => pick(' ', ' ', ' ', '\n', '\t', ' /* a { "note" */ ')
  const word = (text) => pick(text, text, text, text.toUpperCase())
  const list = (items) => pick(`[${items.join(', ')}]`, `[${items.join(',')},]`, `( ${items.join(' , ')} )`)
  // Each position has one type, so that every argument can arrive as it is.
  const args = () =>
    [
      pick('1', '-2.5', '.5', '$speed', '$tree'),
      pick('"a, [b]"', '"雨"', '""', '"c\\d \\"e"'),
      pick('true', 'false'),
    ].slice(0, next(4))
  const call = (names) => list([pick(...names), ...args()])
  const guard = (name) => `${word(name)}${call(CONDITIONS)}${pick('', '', ' then fail', ' THEN succeed')}`
  const attributes = () =>
    [`exit${call(EXITS)}`, guard('until'), `entry${call(CALLBACKS)}`, guard('while'), `step${call(CALLBACKS)}`]
      .filter(() => next(7) === 0)
      .join(gap())
  const amount = () => (exact ? pick('', '[0]') : pick('', list([next(4)]), list([next(3), 2 + next(40)])))

  function node(depth, branches) {
    const head = (type, rest = '') => `${word(type)}${gap()}${rest} ${attributes()}`
    if (depth === 0 || next(5) === 0) {
      if (branches.length > 0 && next(3) === 0) return `branch ${list([pick(...branches)])}`
      if (next(12) === 0) return head('wait', amount())
      return next(4) === 0 ? head('condition', call(CONDITIONS)) : head('action', call(ACTIONS))
    }
    const isDecorator = next(3) === 0
    const children = Array.from({ length: isDecorator ? 1 : 1 + next(3) }, () => node(depth - 1, branches))
    const type = isDecorator
      ? pick('flip', 'succeed', 'fail', 'repeat', 'retry')
      : pick('sequence', 'selector', 'parallel', 'race', 'all', exact && children.length > 1 ? 'sequence' : 'lotto')
    const weights = type === 'lotto' ? pick('', list(children.map(() => (exact ? 1 : 0) + next(3)))) : ''
    return `${head(type, type === 'repeat' || type === 'retry' ? amount() : weights)}{${children.join(gap())}${gap()}}`
  }

  return [
    `root [Far] { ${node(2, [])} }`,
    `${word('root')} ${attributes()} { ${node(3, ['Near', 'Far'])} }`,
    `root [Near] { ${node(2, ['Far'])} }`,
  ].join('\n')
}

export const definitions = (exact) =>
  fc.noShrink(
    fc.array(fc.noBias(fc.nat(99_999)), { minLength: 499, maxLength: 499 }).map((numbers) => write(numbers, exact)),
  )

const lettersFor = (names, letters) =>
  fc.record(
    Object.fromEntries(
      names.map((name) => [
        name,
        fc.array(fc.noBias(fc.constantFrom(...letters)), { minLength: TICKS, maxLength: TICKS }),
      ]),
    ),
  )

export const scripts = fc.record({
  actions: lettersFor(ACTIONS, ['S', 'F', 'R', 'R']),
  conditions: lettersFor(CONDITIONS, ['S', 'F']),
})
