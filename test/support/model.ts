// The tick rules written the obvious way, an object for each node. It shares no code with the engine, whose two back
// ends both start from the same lowering and so could agree on the same mistake.

const SWAPPED = { S: 'F', F: 'S', R: 'R' }

/** `onNode` hears of each node's entry, success, failure and halt, with its place in pre-order and the tick's index. */
export function modelRun(root, script, onNode = () => {}) {
  let nodeCount = 0
  let now = 0
  let tickIndex = 0
  let events
  let cooledUntil = new Map()
  const all = []
  const keyNow = (name) => script.set[tickIndex + 1][name]
  const beginCooling = (self) => {
    const name = self.params.name ?? self
    cooledUntil.set(name, Math.max(cooledUntil.get(name) ?? 0, now + self.params.seconds))
  }
  const letter = (letters) => letters[Math.min(tickIndex, letters.length - 1)]
  const isOver = (began, seconds) => now >= began + seconds - 1e-6

  function build({ type, params = {}, children }, parent) {
    const self = { type, params, parent, index: nodeCount++, started: false, entries: 0, turn: 0, place: 0 }
    all.push(self)
    self.children = children.map((child) => build(child, self))
    return self
  }

  function halt(self) {
    if (!self.started) return
    self.children.forEach(halt)
    self.started = false
    onNode(self.index, 'halt', tickIndex)
    if (self.isBegun) events.push(`halt ${self.type}`)
    if (self.type === 'cooldown' && self.params.after === 'end') beginCooling(self)
  }

  const holds = (self) =>
    self.started && (self.type === 'uninterruptible' || self.type === 'windDown' || self.children.some(holds))
  const protectedOf = (self) => ({ uninterruptible: self.children[0], windDown: self.children[1] })[self.type]
  const unprotectedOf = (self) => self.children.filter((child) => child !== protectedOf(self))
  const prune = (self) => (holds(self) ? unprotectedOf(self).forEach(prune) : halt(self))

  function advance(self) {
    if (!self.started) return true
    if (unprotectedOf(self).map(advance).includes(false)) return false
    const child = protectedOf(self)
    if (child && ((child.started && child.tickedAt === tickIndex) || tick(child) === 'R')) return false
    halt(self)
    return true
  }

  /** Takes a soft halt as far as this tick can. False if it is held up. */
  function letGo(branches) {
    branches.forEach(prune)
    return !branches.map(advance).includes(false)
  }

  /** A soft halt. If it is held up, the asker waits, and then gives `result`, or decides afresh. */
  function haltSoftly(asker, branches, result = 'afresh') {
    if (!letGo(branches)) throw { asker, result }
  }

  /** The same for a composite that pre-empts, on behalf of a child that it has begun to try. */
  function makeWay(asker, rivals, attempt) {
    if (rivals.some(holds)) throw { asker, result: 'afresh', attempt }
    rivals.forEach(halt)
  }

  const isPreempting = ({ type, params }) =>
    type === 'utilitySelector' ||
    (params.preempt ?? (type === 'reactiveSelector' ? 'beforeStart' : 'afterTick')) === 'beforeStart'

  function ask(guard) {
    const [, not, name] = /^(!?)(\w+)/.exec(guard.params.when)
    return (guard.lastAnswer = (letter(script.conditions[name]) === 'S') !== (not === '!'))
  }

  function preempt(from) {
    for (let child = from; child.parent; child = child.parent) if (isPreempting(child.parent)) takeOver(child)
  }

  function takeOver(child) {
    const { parent } = child
    const rivals = parent.children.filter((each) => each !== child)
    if (isPreempting(parent)) makeWay(parent, rivals, child)
    else haltSoftly(parent, rivals)
  }

  function branch(self, entering, choose) {
    if (entering || self.params.recheck !== false) self.chosen = self.children[choose()]
    haltSoftly(
      self,
      self.children.filter((child) => child !== self.chosen),
    )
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
    takeOver(self.children[self.cursor] ?? self.children.at(-1))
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
        haltSoftly(self, [self.children[self.cursor]])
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
        takeOver(child)
        return status
      }
      return 'F'
    },
    uninterruptible: (self) => tick(self.children[0]),
    windDown(self) {
      const [body, exit] = self.children
      if (!exit.started && (self.result = tick(body)) === 'R') return 'R'
      return tick(exit) === 'R' ? 'R' : self.result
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
      self.isBegun = false
      preempt(self)
      self.isBegun = true
      events.push(`start ${self.type}`)
    }
    events.push(`tick ${self.type}`)
    const status = letter(script.actions[self.type])
    if (status !== 'R') events.push(`stop ${self.type}`)
    return status
  }

  function decide(self, entering) {
    const status = (RULES[self.type] ?? runLeaf)(self, entering)
    if (status !== 'R') haltSoftly(self, self.children, ['timeout', 'parallel'].includes(self.type) ? status : 'afresh')
    return status
  }

  /** Returns a function that takes back what limits, cooldowns and memories have noted since. */
  function remember() {
    const cooled = new Map(cooledUntil)
    const noted = all.map(({ entries, place }) => ({ entries, place }))
    return () => {
      cooledUntil = cooled
      for (const [index, each] of all.entries()) Object.assign(each, noted[index])
    }
  }

  function patiently(self, entering) {
    const { awaited } = self
    if (awaited) {
      if (!letGo(self.children)) return 'R'
      Object.assign(self, { awaited: undefined, cursor: 0 })
      if (awaited !== 'afresh') return awaited
    }
    const takeBack = isPreempting(self) && self.children.some(holds) && remember()
    try {
      return decide(self, entering)
    } catch (held) {
      if (held.asker !== self) throw held
      self.awaited = held.result
      if (held.attempt) {
        halt(held.attempt)
        takeBack()
      }
      return patiently(self, false)
    }
  }

  function tick(self) {
    const entering = !self.started
    if (entering) Object.assign(self, { started: true, cursor: 0, began: now })
    if (entering) onNode(self.index, 'entry', tickIndex)
    self.tickedAt = tickIndex
    if (entering) self.awaited = undefined
    const status = patiently(self, entering)
    if (status !== 'R') {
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
