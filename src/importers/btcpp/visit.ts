import { quote, suggestion } from '../../engine/format/wording.ts'
import { KeySketch, type NodeSketch } from '../sketch.ts'
import { KINDS, isSubtreeTag } from './models.ts'
import type { Project, Tree } from './project.ts'
import type { Scope } from './scope.ts'
import { keyNameIn } from './values.ts'
import type { Element } from './xml.ts'

export type Outcome = 'success' | 'failure'

export interface Branch extends NodeSketch {
  /** What it gives where the original gave SKIPPED, if that could happen. */
  skipped?: Outcome
}

/** What a node's translation needs to know of the nodes above it. */
export interface Setting {
  project: Project
  tree: Tree
  depth: number
  /** The result that the parent treats as it did SKIPPED. Undefined if any will do. */
  onSkip: Outcome | undefined
  /** Whether a node above can halt it. */
  isHaltable: boolean
  translate: (element: Element, setting: Setting) => Branch
}

export const SHARING = ['_autoremap', '__autoremap', '__shared_blackboard']
const CONDITIONS = ['_skipIf', '_successIf', '_failureIf', '_while', '_onSuccess', '_onFailure', '_onHalted', '_post']
/** Editors and loggers write these for themselves. */
const NOTES = ['_description', '_uid', '_fullpath', '_fullPath', '_collapsed']
const RESERVED = [...CONDITIONS, ...SHARING, ...NOTES]

const isPort = (name: string): boolean => !/^(_|name$|xmlns\b)/.test(name)

export const typeOf = ({ tag, attributes }: Element): string => (KINDS.has(tag) && attributes.get('ID')) || tag

/** One element on its way to becoming a branch. */
export class Visit {
  readonly type: string
  readonly ports: Map<string, string>
  readonly project: Project
  readonly scope: Scope

  constructor(
    readonly element: Element,
    readonly setting: Setting,
  ) {
    this.type = typeOf(element)
    this.ports = new Map([...element.attributes].filter(([name]) => isPort(name)))
    if (KINDS.has(element.tag) || isSubtreeTag(element.tag)) this.ports.delete('ID')
    this.project = setting.project
    this.scope = setting.tree.scope!
    for (const name of element.attributes.keys()) {
      if (name.startsWith('_') && !RESERVED.includes(name))
        this.warn(`${quote(name)} is no port, so it is left out.${suggestion(name, RESERVED)}`)
    }
  }

  get childCount(): number {
    return this.element.children.length
  }

  /** The result to give in place of SKIPPED. */
  get skipResult(): Outcome {
    return this.setting.onSkip ?? 'success'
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

  inTurn(steps: readonly NodeSketch[]): Branch {
    if (steps.length === 0) return this.ending('success')
    return steps.length === 1 ? steps[0] : this.make('sequence', undefined, steps)
  }

  child(index: number, onSkip: Outcome | undefined, halts = false): Branch {
    const { setting, element } = this
    const isHaltable = setting.isHaltable || halts || element.attributes.has('_while')
    const branch = setting.translate(element.children[index], {
      ...setting,
      depth: setting.depth + 1,
      onSkip,
      isHaltable,
    })
    return onSkip && branch.skipped !== onSkip ? this.withoutSkip(branch) : branch
  }

  children(onSkip: Outcome | undefined, halts = false): Branch[] {
    return this.element.children.map((_, index) => this.child(index, onSkip, halts))
  }

  /** For a node that gives the result of one of these. */
  skipOfAny(branches: readonly Branch[]): Outcome | undefined {
    const skipped = branches.find((branch) => branch.skipped)?.skipped
    for (const branch of branches) if (branch.skipped !== skipped) this.withoutSkip(branch)
    return skipped
  }

  /** For a place where no result can stand in for SKIPPED. */
  withoutSkip(branch: Branch): Branch {
    const { skipped } = branch
    if (skipped)
      this.project.job.warnings.add(
        branch.place,
        `There is no SKIPPED status. If all of this is skipped, that now counts as ${skipped}.`,
      )
    // Not a copy, since some branches are filled in later.
    return Object.assign(branch, { skipped: undefined })
  }
}
