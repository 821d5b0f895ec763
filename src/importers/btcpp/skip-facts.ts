import { checkDepth } from '../findings.ts'
import { typeOf } from './models.ts'
import { SUCCESS_PORTS } from './nodes/parallels.ts'
import type { Project, Tree } from './project.ts'
import { isOn } from './values.ts'
import type { Element } from './xml.ts'

export interface SkipFacts {
  /** It can give SKIPPED. */
  canSkip: boolean
  /** By its own attributes or ports. */
  skipsItself: boolean
  /** As a `RunOnce` or a `Precondition` can. */
  skipsByPort: boolean
  /** Because its children were skipped. */
  passesSkip: boolean
  /**
   * A node that passes on a skip stays started until its parent resets it, which a parallel or an endless loop does
   * not. This says that it would show: in a count or a delay that is kept, or an `_…If` that is not asked again.
   */
  keepsState: boolean
}

const NEVER: SkipFacts = {
  canSkip: false,
  skipsItself: false,
  skipsByPort: false,
  passesSkip: false,
  keepsState: false,
}

const NEEDS_ALL = /^((Async|Reactive)?(Sequence|Fallback)|Sequence(WithMemory|Star)|Parallel(All)?)$/i
const BRANCHING = /^(IfThenElse|WhileDoElse)$/i
/** They do not count as started until a child runs. */
const STAYS_IDLE = /^(Switch[2-6]|Precondition|BlackboardCheck\w+)$/i
const COUNTING = /^(Repeat|RetryUntilSuccess?ful|Delay)$/i
/** They do not reset a child that is skipped. */
const LEAVES_STARTED = /^(Inverter|Force(Success|Failure)|RunOnce|Parallel(All)?)$/i

export const isGiven = ({ attributes }: Element, ...names: string[]): boolean =>
  names.some((name) => attributes.get(name)?.trim())

export const isAskedOnEntry = (element: Element): boolean => isGiven(element, '_skipIf', '_successIf', '_failureIf')

function hasSkipPort({ attributes }: Element, type: string): boolean {
  if (/^RunOnce$/i.test(type)) return isOn(attributes.get('then_skip') || 'true')
  const statuses = ['else', 'return_on_mismatch'].map((port) => attributes.get(port)?.trim().toLowerCase())
  return STAYS_IDLE.test(type) && statuses.includes('skipped')
}

function passes(element: Element, type: string, skips: readonly boolean[]): boolean {
  // With a count from the end, as by default, it takes skipped children for successes.
  if (/^Parallel$/i.test(type) && !SUCCESS_PORTS.some((port) => Number(element.attributes.get(port)) > 0)) return false
  if (NEEDS_ALL.test(type)) return skips.length > 0 && skips.every(Boolean)
  if (/^TryCatch$/i.test(type)) return skips.slice(0, -1).every(Boolean)
  if (BRANCHING.test(type)) return skips.slice(1).includes(true)
  return [STAYS_IDLE, COUNTING, LEAVES_STARTED, /^Timeout$/i].some((kind) => kind.test(type)) && skips.includes(true)
}

/** A parent must know this of its children before it can tell them what to give when they are skipped. */
export function skipFactsOf(element: Element, tree: Tree, project: Project, depth: number): SkipFacts {
  const known = project.skipFacts.get(element)
  if (known) return known
  checkDepth(depth, element.place)
  // For trees that use each other, which are refused later.
  project.skipFacts.set(element, NEVER)
  const type = typeOf(element)
  const used = project.usedBy(element, tree)
  const below = (used ? [used.top] : element.children).map((each) =>
    skipFactsOf(each, used ?? tree, project, depth + 1),
  )
  const skips = below.map(({ canSkip }) => canSkip)
  const skipsByPort = hasSkipPort(element, type)
  const skipsItself = skipsByPort || isGiven(element, '_skipIf', '_while')
  const passesSkip = used ? skips[0] : passes(element, type, skips)
  const keepsChild = (used !== undefined || LEAVES_STARTED.test(type)) && below.some(({ keepsState }) => keepsState)
  const keepsState =
    passesSkip && !STAYS_IDLE.test(type) && (isAskedOnEntry(element) || COUNTING.test(type) || keepsChild)
  const facts = { canSkip: skipsItself || passesSkip, skipsItself, skipsByPort, passesSkip, keepsState }
  project.skipFacts.set(element, facts)
  return facts
}
