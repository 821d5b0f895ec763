import { countOf, quote } from '../../../engine/base/index.ts'
import { nameOfRef } from '../../node-ref.ts'
import type { NodeRef } from '../../reports.ts'
import { ENTRY, HALT } from '../../watch/events.ts'
import { allOf, aside } from '../../why/wording.ts'
import type { Cause, Verdict } from '../difference.ts'
import { deedsOf } from './deeds.ts'
import type { Witness } from './witness.ts'

type Event = Witness['events'][number]

const refOf = ({ shape }: Witness, node: number): NodeRef => shape!.refs[node]

/** Without those of nodes that only this tree has, where they just hand control down or a result up. */
function tellingEvents(own: Witness, other: Witness): Event[] {
  const { events, shape } = own
  return events.filter(({ node, kind }, at) => {
    if (other.shape?.usesOf(refOf(own, node)).length || deedsOf(shape!)[node]) return true
    const before = events[at - 1]
    return kind !== ENTRY && kind !== HALT && !(before && before.kind !== HALT && shape!.parent[before.node] === node)
  })
}

/** Where the two go different ways: a node that ends on one side, or else the one that picks another child. */
function partingNode(recorded: Witness, edited: Witness): NodeRef | undefined {
  const sides = [
    { witness: edited, events: tellingEvents(edited, recorded) },
    { witness: recorded, events: tellingEvents(recorded, edited) },
  ]
  const [a, b] = sides.map(({ witness, events }) =>
    events.map(({ node, kind }) => nameOfRef(refOf(witness, node)) + kind),
  )
  let common = 0
  while (common < a.length && a[common] === b[common]) common++
  // A halt comes before the event that tells its reason.
  const next = sides.flatMap(({ witness, events }) => {
    const event = events.slice(common).find(({ kind }) => kind !== HALT)
    return event ? [{ witness, ...event }] : []
  })
  const ended = next.filter(({ kind }) => kind !== ENTRY).map(({ witness, node }) => refOf(witness, node))
  const entered = next.filter(({ kind }) => kind === ENTRY)
  const around = entered.flatMap(({ witness, node }) =>
    [witness.shape!.parent[node], node].filter((each) => each >= 0).map((each) => refOf(witness, each)),
  )
  const suspects = [...ended, ...around]
  return suspects.find((ref) => isEdited(recorded, edited, ref)) ?? suspects[0]
}

const isEdited = (recorded: Witness, edited: Witness, ref: NodeRef): boolean =>
  recorded.verdictOn(ref)?.text !== edited.verdictOn(ref)?.text

/** For paths that are alike: a deed with other params, or other values in its keys. */
function changedDeed(recorded: Witness, edited: Witness): NodeRef | undefined {
  const nodes = [...edited.events.map(({ node }) => node), ...edited.running]
  return nodes
    .filter((node) => deedsOf(edited.shape!)[node])
    .map((node) => refOf(edited, node))
    .find((ref) => JSON.stringify(recorded.verdictOn(ref)) !== JSON.stringify(edited.verdictOn(ref)))
}

export function causeOf(recorded: Witness, edited: Witness): Cause | undefined {
  const ref = edited.haltedByEdit[0] ?? partingNode(recorded, edited) ?? changedDeed(recorded, edited)
  return ref && { ...ref, recorded: recorded.verdictOn(ref), edited: edited.verdictOn(ref) }
}

const OUTCOMES: Record<Verdict['status'], string> = {
  success: 'succeeds',
  failure: 'fails',
  running: 'runs',
  halted: 'is halted',
  'not reached': 'is not reached',
}

function showVerdict(verdict: Verdict | undefined): string {
  if (!verdict) return 'does not exist'
  const { text, isTrue, status } = verdict
  const { [text]: _itself, ...values } = verdict.values
  return isTrue === undefined
    ? `is ${text}${aside(values)}, and ${OUTCOMES[status]}`
    : `finds ${text} ${isTrue}${aside(values)}`
}

function nameIn({ shape }: Witness, ref: NodeRef): string | undefined {
  const info = shape?.tables.nodes.info[shape.usesOf(ref)[0]]
  return info && quote(info.label || info.id)
}

/** The names of the deeds that it began or is left in. */
function namesOfDeeds({ shape, running, events }: Witness): string[] {
  const nodes = [...events.filter(({ kind }) => kind === ENTRY).map(({ node }) => node), ...running]
  const names = nodes.filter((node) => deedsOf(shape!)[node]).map((node) => shape!.tables.nodes.info[node])
  return [...new Set(names.map(({ label, id }) => quote(label || id)))]
}

function showChange(recorded: Witness, edited: Witness): string {
  const [before, after] = [namesOfDeeds(recorded), namesOfDeeds(edited)]
  const lost = allOf(before.filter((name) => !after.includes(name)))
  const gained = allOf(after.filter((name) => !before.includes(name)))
  if (gained) return lost ? `would run ${gained} instead of ${lost}` : `would also run ${gained}`
  return lost ? `would not run ${lost}` : `would run ${allOf(after) || 'its tree'} differently`
}

export function summaryOf(tick: number, ids: readonly number[], recorded: Witness, edited: Witness): string {
  const cause = causeOf(recorded, edited)
  const sentences = [`At tick ${tick}, entity ${ids[0]} ${showChange(recorded, edited)}.`]
  const name = cause && (nameIn(recorded, cause) ?? nameIn(edited, cause) ?? quote(cause.node))
  if (edited.haltedByEdit.length > 0)
    sentences.push(`The edit moves or removes ${name} while it runs, which halts it, as in any reload.`)
  else if (cause)
    sentences.push(
      `In the recording, ${name} ${showVerdict(cause.recorded)}. With the edit it ${showVerdict(cause.edited)}.`,
    )
  if (ids.length > 1)
    sentences.push(`${countOf(ids.length - 1, 'more agent differs', 'more agents differ')} in that tick.`)
  return sentences.join(' ')
}
