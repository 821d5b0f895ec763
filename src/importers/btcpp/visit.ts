import { quote, suggestion } from '../../engine/base/index.ts'
import { KeySketch, type NodeSketch } from '../sketch.ts'
import { KINDS, isSubtreeTag, typeOf } from './models.ts'
import type { Project, Tree } from './project.ts'
import type { Scope } from './scope.ts'
import { skipFactsOf, type SkipFacts } from './skip-facts.ts'
import { keyNameIn } from './values.ts'
import type { Element } from './xml.ts'

export type Outcome = 'success' | 'failure'

export type Branch = NodeSketch

/** What a branch is to do where the original gave SKIPPED. */
export interface Skip {
  /** Undefined if either outcome will do. With `running`, it is asked again on the next tick. */
  as?: Outcome | 'running'
  /** A key that it adds 1 to. */
  tally?: KeySketch
}

/** What a node's translation needs to know of the nodes above it. */
export interface Setting {
  project: Project
  tree: Tree
  depth: number
  skip: Skip
  /** Whether a node above it, in its own tree, can halt it. */
  isHaltable: boolean
  translate: (element: Element, setting: Setting) => Branch
}

export const SHARING = ['_autoremap', '__autoremap', '__shared_blackboard']
const CONDITIONS = ['_skipIf', '_successIf', '_failureIf', '_while', '_onSuccess', '_onFailure', '_onHalted', '_post']
/** Editors and loggers write these for themselves. */
const NOTES = ['_description', '_uid', '_fullpath', '_fullPath', '_collapsed']
const RESERVED = [...CONDITIONS, ...SHARING, ...NOTES]

const isPort = (name: string): boolean => !/^(_|name$|xmlns\b)/.test(name)

/** One element on its way to becoming a branch. */
export class Visit {
  readonly type: string
  readonly ports: Map<string, string>
  readonly project: Project
  readonly scope: Scope
  readonly facts: SkipFacts
  /** For a skip that comes from its children. */
  skip: Skip = {}
  /** For a skip of its own, which always ends it. */
  ownSkip: Skip = {}

  constructor(
    readonly element: Element,
    readonly setting: Setting,
  ) {
    this.type = typeOf(element)
    this.ports = new Map([...element.attributes].filter(([name]) => isPort(name)))
    if (KINDS.has(element.tag) || isSubtreeTag(element.tag)) this.ports.delete('ID')
    this.project = setting.project
    this.scope = setting.tree.scope!
    this.facts = this.factsOf(element)
    for (const name of element.attributes.keys()) {
      if (name.startsWith('_') && !RESERVED.includes(name))
        this.warn(`${quote(name)} is no port, so it is left out.${suggestion(name, RESERVED)}`)
    }
  }

  get childCount(): number {
    return this.element.children.length
  }

  get hasSkippableChild(): boolean {
    return this.element.children.some((child) => this.factsOf(child).canSkip)
  }

  private get isHaltable(): boolean {
    return this.setting.isHaltable || this.element.attributes.has('_while')
  }

  factsOf(element: Element): SkipFacts {
    return skipFactsOf(element, this.setting.tree, this.project, this.setting.depth)
  }

  /** Runs `work` if a node above can halt this one, which for a subtree any later use can show. */
  ifHaltable(work: () => void): void {
    if (this.isHaltable) work()
    else this.setting.tree.ifHaltable.push(work)
  }

  warn(message: string): void {
    this.project.job.warnings.add(this.element.place, message)
  }

  /** A port's key, or its literal text. Groot writes a port that was never filled in as empty. */
  port(name: string): KeySketch | string {
    const text = this.ports.get(name) ?? ''
    const key = keyNameIn(text, name)
    return key === undefined ? text : this.scope.key(key)
  }

  make(type: string, params?: NodeSketch['params'], children?: readonly NodeSketch[]): Branch {
    return { type, params, children, place: this.element.place }
  }

  over(type: string, ...children: NodeSketch[]): Branch {
    return this.make(type, undefined, children)
  }

  ending(outcome: Outcome): Branch {
    return this.make(outcome === 'success' ? 'succeed' : 'fail')
  }

  set(key: KeySketch, value: () => string): Branch {
    return this.make('set', () => ({ key: key.name, value: value() }))
  }

  check(when: () => string): Branch {
    return this.make('check', () => ({ when: when() }))
  }

  /** For branches that end at once. */
  ifElse(when: () => string, ifTrue: Branch, ifFalse: Branch): Branch {
    return this.make('ifElse', () => ({ when: when() }), [ifTrue, ifFalse])
  }

  inTurn(steps: readonly NodeSketch[]): Branch {
    if (steps.length === 0) return this.ending('success')
    return steps.length === 1 ? steps[0] : this.make('sequence', undefined, steps)
  }

  child(index: number, skip: Skip, halts = false): Branch {
    const { setting, element } = this
    const isHaltable = this.isHaltable || halts
    return setting.translate(element.children[index], { ...setting, depth: setting.depth + 1, skip, isHaltable })
  }

  children(skip: Skip, halts = false): Branch[] {
    return this.element.children.map((_, index) => this.child(index, skip, halts))
  }
}
