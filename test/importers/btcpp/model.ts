// The tick rules of BehaviorTree.CPP 4.10, for trees whose scripts are also JavaScript. A node keeps its last status
// until it is reset, and a skip leaves that as it is. Loops and sequences with memory go at our pace, and a tick is a second.

export interface Node {
  tag: string
  attributes: Record<string, string>
  children: Node[]
}

export const xmlOf = ({ tag, attributes, children }: Node) =>
  `<${tag}${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${value}"`)
    .join('')}>${tag === 'SubTree' ? '' : children.map(xmlOf).join('')}</${tag}>`

const [IDLE, SKIPPED] = ['I', 'K']
const hasEnded = (status) => status === 'S' || status === 'F'

/**
 * A tick's status and events for each tick of a script. A `SubTree` has its tree as its child, and shares all keys.
 * With `isMended`, the nodes that forget to reset something do so.
 */
export function runModel(root: Node, script, isMended = false) {
  const keys = { a: false, b: false, n: 0 }
  const statuses = new Map<Node, string>()
  /** What a halt forgets. */
  const places = new Map<Node, { at: number; skips: number; results: string[] }>()
  /** What it does not. */
  const memories = new Map<Node, unknown>()
  let events: string[]
  let now: number
  // oxlint-disable-next-line typescript/no-implied-eval -- the test's own scripts
  const evaluate = (code) => code && new Function('keys', `with (keys) return ${code}`)(keys)
  const statusOf = (node: Node) => statuses.get(node) ?? IDLE
  const placeOf = (node: Node) => places.get(node) ?? places.set(node, { at: 0, skips: 0, results: [] }).get(node)

  function halt(node: Node) {
    node.children.forEach(reset)
    places.delete(node)
    statuses.delete(node)
    if (isMended && node.tag === 'Precondition') memories.delete(node)
    if (node.tag in script.actions) events.push(`halt ${node.tag}`)
  }

  function reset(node: Node) {
    if (statusOf(node) === 'R') halt(node)
    statuses.delete(node)
  }

  function end(node: Node, status: string) {
    node.children.forEach(reset)
    places.delete(node)
    return status
  }

  function series(node: Node, goOn: string, children = node.children) {
    const place = placeOf(node)
    const hasMemory = node.tag === 'SequenceWithMemory'
    if (hasMemory) place.at = (memories.get(node) as number) ?? 0
    for (; place.at < children.length; place.at++) {
      memories.set(node, place.at)
      const status = tick(children[place.at])
      if (status === SKIPPED) place.skips++
      else if (status !== goOn) return status === 'R' ? status : end(node, status)
    }
    memories.delete(node)
    return end(node, place.skips === children.length ? SKIPPED : goOn)
  }

  function reactive(node: Node, goOn: string) {
    let isSkipped = true
    for (const child of node.children) {
      const status = tick(child)
      if (status === SKIPPED) reset(child)
      else isSkipped = false
      if (status === 'R') node.children.filter((other) => other !== child).forEach(reset)
      if (status !== SKIPPED && status !== goOn) return status === 'R' ? status : end(node, status)
    }
    return end(node, isSkipped ? SKIPPED : goOn)
  }

  function parallel(node: Node) {
    const { attributes, children, tag } = node
    const { results } = placeOf(node)
    const counted = (status) => results.filter((each) => each === status).length
    const threshold = (text) => (Number(text) < 0 ? children.length + Number(text) + 1 : Number(text))
    const { success_count = '-1', failure_count = '1', max_failures = '1' } = attributes
    let skips = 0
    for (const [at, child] of children.entries()) {
      const status = results[at] ?? tick(child)
      if (status === SKIPPED) skips++
      else if (hasEnded(status)) results[at] = status
      if (tag === 'ParallelAll') continue
      const needed = threshold(success_count)
      if (counted('S') + (Number(success_count) < 0 ? skips : 0) >= needed) return end(node, 'S')
      if (children.length - counted('F') < needed || counted('F') === threshold(failure_count)) return end(node, 'F')
    }
    if (skips === children.length) return SKIPPED
    if (tag === 'Parallel' || skips + counted('S') + counted('F') < children.length) return 'R'
    return end(node, counted('F') >= threshold(max_failures) ? 'F' : 'S')
  }

  function conditional(node: Node) {
    const [first, ...branches] = node.children
    const place = placeOf(node)
    if (node.tag === 'WhileDoElse' || place.at === 0) {
      const answer = tick(first)
      if (isMended) (answer === 'R' ? branches : [first]).forEach(reset)
      if (answer === 'R') return answer
      if (answer === SKIPPED && !isMended) throw new Error('The first child is skipped.')
      place.at = answer === 'S' ? 1 : 2
    }
    const branch = node.children[place.at]
    if (!branch && node.tag === 'IfThenElse') return places.delete(node) && 'F'
    branches.filter((other) => other !== branch).forEach(reset)
    const status = branch ? tick(branch) : 'F'
    return status === 'R' ? status : end(node, status)
  }

  function switchOn(node: Node) {
    const place = placeOf(node)
    const at = [1, 2].includes(keys.n) ? keys.n : 3
    if (place.at && place.at !== at) reset(node.children[place.at - 1])
    const status = tick(node.children[at - 1])
    place.at = status === 'R' ? at : 0
    if (status === SKIPPED && isMended) halt(node)
    return hasEnded(status) ? end(node, status) : status
  }

  function loop(node: Node, goOn: string, count: number) {
    const status = tick(node.children[0])
    if (status === 'R') return status
    reset(node.children[0])
    if (status === SKIPPED) return status
    return status === goOn && ++placeOf(node).at !== count ? 'R' : end(node, status)
  }

  function precondition(node: Node) {
    const { attributes, children } = node
    if (!memories.has(node) && !evaluate(attributes.if))
      return attributes.else === 'SKIPPED' ? SKIPPED : attributes.else[0]
    memories.set(node, true)
    const status = tick(children[0])
    if (status === SKIPPED && isMended) halt(node)
    if (!hasEnded(status)) return status
    memories.delete(node)
    return end(node, status)
  }

  function tryCatch(node: Node) {
    if (placeOf(node).at >= 0) {
      const status = series(node, 'S', node.children.slice(0, -1))
      if (status !== 'F') return status
      placeOf(node).at = -1
    }
    return tick(node.children.at(-1)) === 'R' ? 'R' : end(node, 'F')
  }

  function action(node: Node) {
    const { tag } = node
    if (hasEnded(statusOf(node))) return statusOf(node)
    const status = script.actions[tag][now]
    if (statusOf(node) === IDLE) events.push(`start ${tag}`)
    events.push(`tick ${tag}`, ...(status === 'R' ? [] : [`stop ${tag}`]))
    return status
  }

  function body(node: Node) {
    const { tag, attributes, children } = node
    if (tag in script.actions) return action(node)
    if (tag === 'ScriptCondition') return evaluate(attributes.code) ? 'S' : 'F'
    if (tag === 'Precondition') return precondition(node)
    if (tag === 'Switch2') return switchOn(node)
    if (tag === 'RunOnce' && memories.has(node)) return attributes.then_skip === 'true' ? SKIPPED : memories.get(node)
    statuses.set(node, 'R')
    const mapped = (table) => {
      const status = tick(children[0])
      return hasEnded(status) ? end(node, table[status] ?? status) : status
    }
    const rules = {
      Sequence: () => series(node, 'S'),
      SequenceWithMemory: () => series(node, 'S'),
      Fallback: () => series(node, 'F'),
      ReactiveSequence: () => reactive(node, 'S'),
      ReactiveFallback: () => reactive(node, 'F'),
      Parallel: () => parallel(node),
      ParallelAll: () => parallel(node),
      IfThenElse: () => conditional(node),
      WhileDoElse: () => conditional(node),
      TryCatch: () => tryCatch(node),
      Repeat: () => loop(node, 'S', Number(attributes.num_cycles)),
      RetryUntilSuccessful: () => loop(node, 'F', Number(attributes.num_attempts)),
      KeepRunningUntilFailure: () => (mapped({}) === 'F' ? 'F' : 'R'),
      Inverter: () => mapped({ S: 'F', F: 'S' }),
      ForceSuccess: () => mapped({ F: 'S' }),
      ForceFailure: () => mapped({ S: 'F' }),
      SubTree: () => mapped({}),
      Delay: () => (now < (placeOf(node).at ||= now + 1) ? 'R' : mapped({})),
      RunOnce() {
        const status = mapped({})
        if (hasEnded(status)) memories.set(node, status)
        return status
      },
    }
    return rules[tag]()
  }

  function decidedBefore(node: Node) {
    const { _failureIf, _successIf, _skipIf, _while } = node.attributes
    if (statusOf(node) === IDLE) {
      if (evaluate(_failureIf)) return 'F'
      if (evaluate(_successIf)) return 'S'
      if (evaluate(_skipIf)) return SKIPPED
    }
    if (!_while || hasEnded(statusOf(node)) || evaluate(_while)) return undefined
    reset(node)
    return SKIPPED
  }

  function tick(node: Node) {
    const status = decidedBefore(node) ?? body(node)
    if (status !== SKIPPED) statuses.set(node, status)
    const { _onSuccess, _onFailure, _post } = node.attributes
    if (hasEnded(status)) for (const code of [status === 'S' ? _onSuccess : _onFailure, _post]) evaluate(code)
    return status
  }

  return Array.from({ length: script.ticks }, (_, index) => {
    ;[now, events] = [index, []]
    Object.assign(keys, script.set?.[index + 1])
    const status = tick(root)
    if (hasEnded(status)) reset(root)
    return { status: { S: 'success', F: 'failure', R: 'running' }[status], events }
  })
}
