import { MAX_INDEX } from '../../runtime/blackboard/entities.ts'
import { buildTree, COMPILE_OPTIONS, type CompileOptions } from '../compile-tree.ts'
import { ANY_PARAMS } from '../../compiler/read-params.ts'
import { action, condition, decorator, service } from '../../program/definitions/define.ts'
import type { NodeDefinition, NodeDefinitions } from '../../program/definitions/definition.ts'
import type { AnyDocument } from '../../base/document.ts'
import { setField } from '../../base/json.ts'
import { checkOptions } from '../../base/options.ts'
import { NO_ENTITY } from '../../base/value-types.ts'
import { readKeyValue } from '../../format/read-key.ts'
import { ProblemList, Reporter } from '../../format/reporter.ts'
import { originOf } from '../../format/origin.ts'
import { readNumber } from '../../format/scalars.ts'
import { quote } from '../../base/wording.ts'
import type { Variable } from '../../program/columns.ts'
import { addBehavior, createBehaviorSystem, getStatus } from '../../runtime/agents.ts'
import { sendEvent } from '../../runtime/events.ts'
import { runtimeOf } from '../../runtime/runtime.ts'
import { compiledOf, type Tree } from '../../runtime/tree.ts'
import { FAILURE, RUNNING, SUCCESS, type Status } from '../../base/status.ts'
import { AS_SEQUENCE } from './as-sequence.ts'
import { readScript, type Script } from './script.ts'

export interface TraceEntry {
  status: 'success' | 'failure' | 'running'
  /** `start`, `tick`, `stop` or `halt` and an action's type; `run` and a service's; or `log` and a message. */
  events: string[]
}

/** `nodes` are real nodes to run beside the scripted ones, such as the game's own composites. */
export interface DryRunOptions extends CompileOptions<NodeDefinitions> {
  seed?: number
}

const STATUS_OF_LETTER: Record<string, Status> = { S: SUCCESS, F: FAILURE, R: RUNNING }
const STATUS_NAMES = { [SUCCESS]: 'success', [FAILURE]: 'failure', [RUNNING]: 'running' } as const
const AGENT = 1

function scriptedNodes(
  script: Required<Script>,
  tickIndex: () => number,
  note: (event: string) => void,
): Map<string, NodeDefinition> {
  const params = ANY_PARAMS
  const statusIn = (letters: string): Status => STATUS_OF_LETTER[letters[Math.min(tickIndex(), letters.length - 1)]]
  const nodes = new Map<string, NodeDefinition>()
  for (const type of script.decorators)
    nodes.set(type, decorator({ params, tick: (_world, _eid, _params, ctx) => ctx.tickChild(0) }))
  for (const type of script.composites) nodes.set(type, AS_SEQUENCE)
  for (const type of script.services) nodes.set(type, service({ params, run: () => note(`run ${type}`) }))
  for (const [type, letters] of Object.entries(script.conditions)) {
    nodes.set(type, condition({ params, test: () => statusIn(letters) === SUCCESS }))
  }
  for (const [type, letters] of Object.entries(script.actions)) {
    const leaf = action({
      params,
      start: () => note(`start ${type}`),
      tick() {
        note(`tick ${type}`)
        return statusIn(letters)
      },
      stop: (_world, _eid, _params, aborted) => note(`${aborted ? 'halt' : 'stop'} ${type}`),
    })
    nodes.set(type, leaf)
  }
  return nodes
}

/** Checks a script's keys and events against the tree, and returns what to do before each tick. */
function planChanges(script: Required<Script>, world: object, tree: Tree, report: Reporter): (tick: number) => void {
  const { keys, named } = compiledOf(tree).tables
  const { store, slot } = runtimeOf(world).find(AGENT)
  const changes = new Map<string, (() => void)[]>()
  const plan = (tick: string, change: () => void): void =>
    void changes.set(tick, [...(changes.get(tick) ?? []), change])

  // No other entity exists in a dry run, so any id will do for one.
  const partsOf = (key: Variable, raw: unknown, place: Reporter): unknown[] | undefined =>
    key.type === 'entity'
      ? [raw === null ? NO_ENTITY : readNumber(raw, { whole: true, min: 0, max: MAX_INDEX }, place), 0]
      : readKeyValue(raw, key, place)
  for (const [tick, values] of Object.entries(script.set)) {
    for (const [name, raw] of Object.entries(values)) {
      const place = report.at('set', tick, name)
      const key =
        keys.get(name) ?? place.error(`The tree has no key ${quote(name)}.${place.suggest(name, keys.keys())}`)
      for (const [part, value] of ((key && partsOf(key, raw, place)) ?? []).entries()) {
        plan(tick, () => {
          store.visit(slot, () => (store.cells[key!.column + part].value = value as number))
          store.sleepers.wake(slot)
        })
      }
    }
  }
  for (const [tick, names] of Object.entries(script.events)) {
    for (const name of names) {
      if (named.sentEvent.has(name)) plan(tick, () => sendEvent(world, AGENT, name))
      else
        report
          .at('events', tick)
          .error(`The tree never mentions the event ${quote(name)}.${report.suggest(name, named.sentEvent.keys())}`)
    }
  }
  return (tick) => changes.get(String(tick))?.forEach((change) => change())
}

/** Runs one agent with scripted leaves, and returns what happened on each tick. */
export function dryRun(document: AnyDocument, given: Script, options: DryRunOptions = {}): TraceEntry[] {
  checkOptions('dryRun', options, ['seed', ...COMPILE_OPTIONS])
  const { seed, ...compileOptions } = options
  const problems = new ProblemList()
  const report = new Reporter(problems, { source: originOf(given)?.source, file: 'script' })
  const script = readScript(given, report)!
  problems.throwIfFailed()

  const trace: TraceEntry[] = []
  let events: string[] = []
  const note = (event: string): void => void events.push(event)
  const nodes = { ...options.nodes }
  for (const [type, scripted] of scriptedNodes(script, () => trace.length, note)) {
    // A scripted node answers to the former names of the real one that it stands for.
    setField(nodes, type, { ...scripted, formerNames: options.nodes?.[type]?.formerNames ?? [] })
  }
  const remedy = "list it in the script, or add it to the game's nodes"
  const tree = buildTree(document, { resolveAsset: (id) => id, ...compileOptions, nodes }, remedy)
  const world = {}
  const system = createBehaviorSystem(world, {
    seed,
    onLog: ({ message, values }) =>
      note(`log ${message}${Object.keys(values).length > 0 ? ` ${JSON.stringify(values)}` : ''}`),
  })
  addBehavior(world, AGENT, tree)
  const prepare = planChanges(script, world, tree, report)
  problems.throwIfFailed()

  while (trace.length < script.ticks) {
    events = []
    prepare(trace.length + 1)
    system(world, script.dt)
    trace.push({ status: STATUS_NAMES[getStatus(world, AGENT)!], events })
  }
  return trace
}
