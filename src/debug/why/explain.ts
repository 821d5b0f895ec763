import { countOf, quote, SUCCESS } from '../../engine/base/index.ts'
import { INTERVAL_COLUMN, STATUS_COLUMN } from '../../engine/program/index.ts'
import { idlenessOf } from '../agent-report.ts'
import { absenceOf, knowsTree } from '../find-node.ts'
import { checkRef } from '../node-ref.ts'
import type { Explanation, NodeRef, Obstacle } from '../reports.ts'
import type { PoolWatch } from '../watch/pool-watch.ts'
import type { WorldWatch } from '../watch/world-watch.ts'
import { isDoubt } from './doubts.ts'
import { backedBy, forecast } from './forecast.ts'
import { comingHold, heldHalts } from './hold-ups.ts'
import { Inquiry } from './inquiry.ts'
import { interruptions, runningWords, wayDown } from './way-down.ts'
import { showSeconds } from './wording.ts'

/** These lead a summary: a branch whose own guard is false would not run even in its turn. */
const CAUSES: readonly Obstacle['kind'][] = ['condition', 'guard', 'cooldown', 'limit', 'semaphore']

const IDLE_MESSAGES = {
  paused: 'The agent is paused, until resumeBehavior is called.',
  finished: 'The agent was added with "once", and its tree has finished.',
}

function idleness(inquiry: Inquiry): Obstacle[] {
  const idle = idlenessOf(inquiry.pool, inquiry.pool.slot.index)
  return idle ? [inquiry.obstacle(0, 'other', IDLE_MESSAGES[idle])] : []
}

function explainRunning(inquiry: Inquiry, node: number, { tally, pool, world }: PoolWatch): Explanation {
  const obstacles = [...idleness(inquiry), ...heldHalts(inquiry, node)]
  const time = tally
    ? `, and has been for ${world.isInPast ? 'at least ' : ''}${showSeconds(tally.secondsIn(pool.entity.index, node))}`
    : ''
  const awaited = inquiry
    .runningEnds(node)
    .filter((end) => inquiry.typeOf(end) === 'waitForEvent')
    .map((end) => `It waits for the event ${quote(inquiry.param(end, 'name'))}.`)
  const sentences = [`${runningWords(inquiry, node)}${time}.`, ...awaited, ...obstacles.map(({ message }) => message)]
  return { isRunning: true, summary: sentences.join(' '), obstacles }
}

function unhindered(inquiry: Inquiry, node: number): string {
  const { cells, hasScheduleColumns } = inquiry.pool
  const name = inquiry.name(node)
  if (cells[STATUS_COLUMN].value === 0) return `Nothing is in the way of ${name}, but the agent has yet to tick.`
  const interval = hasScheduleColumns ? cells[INTERVAL_COLUMN].value : 1
  const when = interval > 1 ? `, which comes once in ${interval}` : ''
  return (
    `Nothing is in the way of ${name} now. Either it starts on the agent's next tick${when}, ` +
    'or an action ends as soon as it starts, which tracing the agent shows.'
  )
}

function explainUse(inquiry: Inquiry, node: number): Explanation {
  const name = inquiry.name(node)
  const idle = idleness(inquiry)
  const above = wayDown(inquiry, node)
  const own = forecast(inquiry, node)
  const held = heldHalts(inquiry, node)
  const all = [...idle, ...held, ...above]
  if (own.outcome !== SUCCESS) all.push(...own.reasons)
  else if (above.every(isDoubt))
    all.push(backedBy(inquiry.obstacle(node, 'other', `${name} succeeds at once, so it is never seen running.`), own))
  if (all.every(isDoubt)) all.push(...comingHold(inquiry, node))
  // Only as a last resort, since it takes an earlier action that always ends at once for one that would run.
  if (all.every(isDoubt)) all.push(...interruptions(inquiry, node))
  const obstacles = [...new Map(all.map((each) => [each.message + each.node, each])).values()]
  if (obstacles.length === 0) return { isRunning: false, summary: unhindered(inquiry, node), obstacles }

  const isCause = ({ kind }: Obstacle): boolean => CAUSES.includes(kind)
  const certain = obstacles.filter((each) => !isDoubt(each))
  const main = idle[0] ?? obstacles.find(isCause) ?? held[0] ?? certain[0] ?? obstacles[0]
  const more = certain.length - 1
  const rest = more > 0 ? ` ${countOf(more, 'more thing is', 'more things are')} in the way.` : ''
  return { isRunning: false, summary: `${name} is not running. ${main.message}${rest}`, obstacles }
}

export function explain(watch: WorldWatch, eid: number, ref: NodeRef): Explanation {
  checkRef(ref)
  const { roster } = watch.runtime
  const only = (message: string): Explanation => ({
    isRunning: false,
    summary: message,
    obstacles: [{ tree: ref.tree, node: ref.node, kind: 'other', message, values: {} }],
  })
  const absence = knowsTree(roster, ref.tree) ? absenceOf(roster, ref) : undefined
  if (absence && !absence.isInFile) throw new Error(absence.message)
  const index = watch.runtime.environment.ids.indexOf(eid)
  const home = watch.pools.find(({ pool }) => pool === roster.storeOf(index))
  if (!home) return only(`Entity ${quote(eid)} runs no tree.`)
  const { pool, shape } = home
  if (!pool.compiled.sources.has(ref.tree))
    return only(`Entity ${eid} runs the tree ${quote(pool.tables.name)}, which does not use ${quote(ref.tree)}.`)
  const uses = shape.usesOf(ref)
  if (uses.length === 0)
    return only(
      `The root of ${quote(ref.tree)} does not reach ${quote(ref.node)}. Make it the child of a node that it does.`,
    )

  const inquire = (): Inquiry => new Inquiry(pool, watch.timeline?.subject.is(index) ? watch.timeline.lastEvents : [])
  return pool.visit(roster.slotOf(index), () => {
    const inquiry = inquire()
    const running = uses.find((node) => inquiry.isRunning(node))
    if (running !== undefined) return explainRunning(inquiry, running, home)
    // Of a subtree's uses, the one that is nearest to running.
    return uses.map((node) => explainUse(inquire(), node)).sort((a, b) => a.obstacles.length - b.obstacles.length)[0]
  })
}
