import { compileTree, type CompileOptions } from '../compiler/compile-tree.ts'
import { ANY_PARAMS } from '../compiler/read-params.ts'
import { action, condition } from '../definitions/define.ts'
import type { NodeDefinition, NodeDefinitions } from '../definitions/definition.ts'
import type { Document } from '../format/document.ts'
import { isRecord } from '../format/json.ts'
import { quote } from '../format/wording.ts'
import { addBehavior, createBehaviorSystem, getStatus } from '../runtime/agents.ts'
import type { Tree } from '../runtime/tree.ts'
import { FAILURE, RUNNING, SUCCESS, type Status } from '../status.ts'

/** Gives each leaf type a letter for each tick of the tree, whether or not it is reached. The last letter repeats. */
export interface Script {
  /** Seconds for each tick. */
  dt: number
  ticks: number
  /** S, F or R. */
  actions?: Readonly<Record<string, string>>
  /** S or F. */
  conditions?: Readonly<Record<string, string>>
}

export interface TraceEntry {
  status: 'success' | 'failure' | 'running'
  /** `start`, `tick`, `stop` or `halt`, then a space and the action's type. */
  events: string[]
}

/** `nodes` are real nodes to run beside the scripted leaves, such as the game's own composites. */
export interface DryRunOptions extends CompileOptions<NodeDefinitions> {
  seed?: number
}

const STATUS_OF_LETTER: Record<string, Status> = { S: SUCCESS, F: FAILURE, R: RUNNING }
const STATUS_NAMES = { [SUCCESS]: 'success', [FAILURE]: 'failure', [RUNNING]: 'running' } as const
const AGENT = 1

function readLetters(script: Script, kind: 'actions' | 'conditions'): [type: string, letters: string][] {
  const [pattern, allowed] = kind === 'actions' ? [/^[SFR]+$/, 'S, F and R'] : [/^[SF]+$/, 'S and F']
  const given = script[kind] ?? {}
  if (!isRecord(given)) throw new TypeError(`The script's "${kind}" must map node types to letters.`)
  return Object.entries(given).map(([type, raw]) => {
    const letters = typeof raw === 'string' ? raw.replaceAll(' ', '').toUpperCase() : ''
    if (pattern.test(letters)) return [type, letters]
    throw new TypeError(`The script gives ${quote(type)} ${quote(raw)}, but ${kind} take only the letters ${allowed}.`)
  })
}

/** Runs one agent with scripted leaves, and tells what happened on each tick. */
export function dryRun(document: Document, script: Script, { seed, ...options }: DryRunOptions = {}): TraceEntry[] {
  if (!Number.isInteger(script.ticks) || script.ticks < 0) {
    throw new RangeError(`The script's "ticks" must be a whole number, 0 or more, not ${quote(script.ticks)}.`)
  }
  const trace: TraceEntry[] = []
  let events: string[] = []
  const scripted = (letters: string): Status => STATUS_OF_LETTER[letters[Math.min(trace.length, letters.length - 1)]]

  const leaves = new Map<string, NodeDefinition>()
  for (const [type, letters] of readLetters(script, 'conditions')) {
    leaves.set(type, condition({ params: ANY_PARAMS, test: () => scripted(letters) === SUCCESS }))
  }
  for (const [type, letters] of readLetters(script, 'actions')) {
    if (leaves.has(type)) throw new TypeError(`The script lists ${quote(type)} both as an action and as a condition.`)
    const leaf = action({
      params: ANY_PARAMS,
      start: () => void events.push(`start ${type}`),
      tick() {
        events.push(`tick ${type}`)
        return scripted(letters)
      },
      stop: (_world, _eid, _params, aborted) => void events.push(`${aborted ? 'halt' : 'stop'} ${type}`),
    })
    leaves.set(type, leaf)
  }

  const tree = compileTree(document, { ...options, nodes: { ...options.nodes, ...Object.fromEntries(leaves) } })
  const world = {}
  const system = createBehaviorSystem(world, { seed })
  addBehavior(world, AGENT, tree as Tree)
  while (trace.length < script.ticks) {
    events = []
    system(world, script.dt)
    trace.push({ status: STATUS_NAMES[getStatus(world, AGENT)!], events })
  }
  return trace
}
