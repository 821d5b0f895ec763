// The tick rules of BehaviorTree.CPP 4, SKIPPED included, for trees whose scripts are also JavaScript.

export interface Node {
  tag: string
  attributes: Record<string, string>
  children: Node[]
}

export const xmlOf = ({ tag, attributes, children }: Node) =>
  `<${tag}${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${value}"`)
    .join('')}>${children.map(xmlOf).join('')}</${tag}>`

const SKIPPED = 'K'
const hasEnded = (status) => status === 'S' || status === 'F'

/** A tick's status and events for each tick of a script. */
export function runModel(root: Node, script) {
  const keys = { a: false, b: false, n: 0 }
  const running = new Set<Node>()
  const cursors = new Map<Node, number>()
  const results = new Map<Node, string>()
  let events: string[]
  let now: number
  // oxlint-disable-next-line typescript/no-implied-eval -- the test's own scripts
  const evaluate = (code) => code && new Function('keys', `with (keys) return ${code}`)(keys)

  function halt(node: Node) {
    if (!running.delete(node)) return
    node.children.forEach(halt)
    cursors.delete(node)
    if (node.tag in script.actions) events.push(`halt ${node.tag}`)
  }

  const skipCounts = new Map<Node, number>()
  function series(node: Node, goOn: string, isReactive: boolean) {
    const first = isReactive ? 0 : (cursors.get(node) ?? 0)
    if (isReactive || !running.has(node)) skipCounts.set(node, 0)
    for (let at = first; at < node.children.length; at++) {
      const status = tick(node.children[at])
      if (status === SKIPPED) skipCounts.set(node, skipCounts.get(node) + 1)
      else if (status !== goOn) {
        cursors.set(node, at)
        node.children.slice(at + 1).forEach(halt)
        return status
      }
    }
    return skipCounts.get(node) === node.children.length ? SKIPPED : goOn
  }

  function only(node: Node, at: number) {
    for (const other of node.children) if (other !== node.children[at]) halt(other)
    cursors.set(node, at)
    return tick(node.children[at])
  }

  function body(node: Node) {
    const { tag, attributes, children } = node
    const mapped = (table) => ((status) => table[status] ?? status)(tick(children[0]))
    if (tag.endsWith('Sequence')) return series(node, 'S', tag !== 'Sequence')
    if (tag.endsWith('Fallback')) return series(node, 'F', tag !== 'Fallback')
    switch (tag) {
      case 'Inverter':
        return mapped({ S: 'F', F: 'S' })
      case 'ForceSuccess':
        return mapped({ F: 'S' })
      case 'ForceFailure':
        return mapped({ S: 'F' })
      case 'KeepRunningUntilFailure':
        return mapped({ S: 'R', [SKIPPED]: 'R' })
      case 'ScriptCondition':
        return evaluate(attributes.code) ? 'S' : 'F'
      case 'Precondition':
        if (running.has(children[0]) || evaluate(attributes.if)) return tick(children[0])
        return attributes.else === 'SKIPPED' ? SKIPPED : attributes.else[0]
      case 'Switch2':
        return only(node, [1, 2].includes(keys.n) ? keys.n - 1 : 2)
      case 'IfThenElse':
      case 'WhileDoElse': {
        if (tag === 'IfThenElse' && cursors.has(node)) return only(node, cursors.get(node))
        const answer = tick(children[0])
        return answer === 'R' ? answer : only(node, answer === 'S' ? 1 : 2)
      }
      case 'RunOnce': {
        if (results.has(node)) return attributes.then_skip === 'true' ? SKIPPED : results.get(node)
        const status = tick(children[0])
        if (hasEnded(status)) results.set(node, status)
        return status
      }
    }
    const status = script.actions[tag][now]
    events.push(
      ...(running.has(node) ? [] : [`start ${tag}`]),
      `tick ${tag}`,
      ...(status === 'R' ? [] : [`stop ${tag}`]),
    )
    return status
  }

  function precondition(node: Node) {
    const { _failureIf, _successIf, _skipIf, _while } = node.attributes
    if (!running.has(node)) {
      if (evaluate(_failureIf)) return 'F'
      if (evaluate(_successIf)) return 'S'
      if (evaluate(_skipIf)) return SKIPPED
    }
    if (!_while || evaluate(_while)) return undefined
    halt(node)
    return SKIPPED
  }

  function tick(node: Node) {
    const status = precondition(node) ?? body(node)
    if (status === 'R') running.add(node)
    else for (const state of [running, cursors]) state.delete(node)
    const { _onSuccess, _onFailure, _post } = node.attributes
    if (hasEnded(status)) for (const code of [status === 'S' ? _onSuccess : _onFailure, _post]) evaluate(code)
    return status
  }

  return Array.from({ length: script.ticks }, (_, index) => {
    ;[now, events] = [index, []]
    return { status: { S: 'success', F: 'failure', R: 'running' }[tick(root)], events }
  })
}
