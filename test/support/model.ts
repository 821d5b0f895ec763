// The tick rules written the obvious way, an object for each node. It shares no code with the engine, whose two back
// ends both start from the same lowering and so could agree on the same mistake.

const SWAPPED = { S: 'F', F: 'S', R: 'R' }

/** `onNode` hears of each node's entry, success, failure and halt, with its place in pre-order and the tick's index. */
export function modelRun(root, script, onNode = () => {}) {
  let nodeCount = 0
  let now = 0
  let tickIndex = 0
  let events
  const cooledUntil = new Map()
  const keyNow = (name) => script.set[tickIndex + 1][name]
  const beginCooling = (self) => {
    const name = self.params.name ?? self
    cooledUntil.set(name, Math.max(cooledUntil.get(name) ?? 0, now + self.params.seconds))
  }
  const letter = (letters) => letters[Math.min(tickIndex, letters.length - 1)]
  const isOver = (began, seconds) => now >= began + seconds - 1e-6

  function build({ type, params = {}, children }, parent) {
    const self = { type, params, parent, index: nodeCount++, started: false, entries: 0, turn: 0, place: 0 }
    self.children = children.map((child) => build(child, self))
    return self
  }

  function halt(self) {
    if (!self.started) return
    self.children.forEach(halt)
    self.started = false
    onNode(self.index, 'halt', tickIndex)
    if (self.type in script.actions) events.push(`halt ${self.type}`)
    if (self.type === 'cooldown' && self.params.after === 'end') beginCooling(self)
  }

  function ask(guard) {
    const [, not, name] = /^(!?)(\w+)/.exec(guard.params.when)
    return (guard.lastAnswer = (letter(script.conditions[name]) === 'S') !== (not === '!'))
  }

  function preempt(from) {
    for (let child = from; child.parent; child = child.parent) {
      const { type, params, children } = child.parent
      const mode = params.preempt ?? (type === 'reactiveSelector' ? 'beforeStart' : 'afterTick')
      if (mode === 'beforeStart') children.slice(children.indexOf(child) + 1).forEach(halt)
      if (type === 'utilitySelector') haltOthers(child.parent, child)
    }
  }

  const haltOthers = (self, kept) => self.children.filter((child) => child !== kept).forEach(halt)

  function branch(self, entering, choose) {
    if (entering || self.params.recheck !== false) self.chosen = self.children[choose()]
    haltOthers(self, self.chosen)
    return self.chosen ? tick(self.chosen) : 'F'
  }

  function inOrder(self, proceed) {
    for (; self.cursor < self.children.length; self.cursor++) {
      const status = tick(self.children[self.cursor])
      if (status !== proceed) return status
    }
    return proceed
  }

  function reactive(self, proceed) {
    self.cursor = 0
    const status = inOrder(self, proceed)
    self.children.slice(self.cursor + 1).forEach(halt)
    return status
  }

  function looping(self, proceed, most = Infinity) {
    if (most === 0) return proceed
    const status = tick(self.children[0])
    return status === proceed && ++self.cursor < most ? 'R' : status
  }

  const RULES = {
    sequence: (self) => inOrder(self, 'S'),
    selector(self) {
      for (let index = 0; index < self.cursor; index++) {
        const child = self.children[index]
        if (child.type !== 'guard' || !['lowerPriority', 'both'].includes(child.params.abort)) continue
        const was = child.lastAnswer
        if (!ask(child) || was) continue
        halt(self.children[self.cursor])
        self.cursor = index
      }
      return inOrder(self, 'F')
    },
    reactiveSequence: (self) => reactive(self, 'S'),
    reactiveSelector: (self) => reactive(self, 'F'),
    parallel(self, entering) {
      const { success = 'all', failure = 'one' } = self.params
      const needed = (count) => ({ all: self.children.length, one: 1 })[count] ?? count
      if (entering) self.results = self.children.map(() => 'R')
      self.results = self.results.map((result, index) => (result === 'R' ? tick(self.children[index]) : result))
      const count = (status) => self.results.filter((result) => result === status).length
      if (count('S') >= needed(success)) return 'S'
      return count('F') >= needed(failure) || count('R') === 0 ? 'F' : 'R'
    },
    guard(self, entering) {
      const asks = entering || ['self', 'both'].includes(self.params.abort ?? 'self')
      return asks && !ask(self) ? 'F' : tick(self.children[0])
    },
    invert: (self) => SWAPPED[tick(self.children[0])],
    forceSuccess: (self) => (tick(self.children[0]) === 'R' ? 'R' : 'S'),
    forceFailure: (self) => (tick(self.children[0]) === 'R' ? 'R' : 'F'),
    repeat: (self) => looping(self, 'S', self.params.times),
    retry: (self) => looping(self, 'F', self.params.attempts),
    delay: (self) => (isOver(self.began, self.params.seconds) ? tick(self.children[0]) : 'R'),
    timeout(self) {
      const status = tick(self.children[0])
      return status === 'R' && isOver(self.began, self.params.seconds) ? 'F' : status
    },
    cooldown(self, entering) {
      const { name, after = 'success' } = self.params
      if (entering && !isOver(cooledUntil.get(name ?? self) ?? -Infinity, 0)) return 'F'
      if (entering && after === 'start') beginCooling(self)
      const status = tick(self.children[0])
      if ({ success: status === 'S', end: status !== 'R' }[after]) beginCooling(self)
      return status
    },
    limit: (self, entering) => (entering && self.entries++ >= self.params.times ? 'F' : tick(self.children[0])),
    wait: (self) => (isOver(self.began, self.params.seconds) ? 'S' : 'R'),
    succeed: () => 'S',
    fail: () => 'F',
    memorySequence(self) {
      self.cursor = self.place
      const status = inOrder(self, 'S')
      self.place = status === 'S' ? 0 : self.cursor
      return status
    },
    ifElse: (self, entering) => branch(self, entering, () => (ask(self) ? 0 : 1)),
    switch(self, entering) {
      const { key, cases } = self.params
      return branch(self, entering, () => (cases.includes(keyNow(key)) ? cases.indexOf(keyNow(key)) : cases.length))
    },
    utilitySelector(self) {
      const ranked = self.children
        .map((child, index) => ({ child, score: keyNow(self.params.scores[index]) }))
        .filter(({ score }) => score > 0)
        .map(({ child, score }) => ({ child, score: score + (child.started ? self.params.inertia : 0) }))
        .sort((a, b) => b.score - a.score)
      for (const { child } of ranked) {
        const status = tick(child)
        if (status === 'F') continue
        haltOthers(self, child)
        return status
      }
      return 'F'
    },
    repeatUntilFailure: (self) => (tick(self.children[0]) === 'F' ? 'S' : 'R'),
    // One agent alone always finds a permit.
    semaphore: (self) => tick(self.children[0]),
    service(self, entering) {
      if (entering || isOver(self.began, self.params.seconds)) {
        self.began = now
        events.push(`run ${self.params.run}`)
      }
      return tick(self.children[0])
    },
    waitForEvent: (self) => (script.events[tickIndex + 1]?.includes(self.params.name) ? 'S' : 'R'),
    check: () => 'S',
    roundRobin(self) {
      const status = tick(self.children[self.turn])
      if (status !== 'R') self.turn = (self.turn + 1) % self.children.length
      return status
    },
  }

  function runLeaf(self, entering) {
    if (self.type in script.conditions) return letter(script.conditions[self.type])
    if (entering) {
      preempt(self)
      events.push(`start ${self.type}`)
    }
    events.push(`tick ${self.type}`)
    const status = letter(script.actions[self.type])
    if (status !== 'R') events.push(`stop ${self.type}`)
    return status
  }

  function tick(self) {
    const entering = !self.started
    if (entering) Object.assign(self, { started: true, cursor: 0, began: now })
    if (entering) onNode(self.index, 'entry', tickIndex)
    const status = (RULES[self.type] ?? runLeaf)(self, entering)
    if (status !== 'R') {
      self.children.forEach(halt)
      self.started = false
      onNode(self.index, status === 'S' ? 'success' : 'failure', tickIndex)
    }
    return status
  }

  const top = build(root, undefined)
  return Array.from({ length: script.ticks }, (_, index) => {
    tickIndex = index
    now += script.dt
    events = []
    return { status: { S: 'success', F: 'failure', R: 'running' }[tick(top)], events }
  })
}
