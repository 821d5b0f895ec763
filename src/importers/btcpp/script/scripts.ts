import { quote } from '../../../engine/base/index.ts'
import type { KeySketch } from '../../sketch.ts'
import type { Branch, Visit } from '../visit.ts'
import { noteAssignment, noteTest } from './clues.ts'
import { assignmentOf, testOf } from './expressions.ts'
import { not, textOf } from './formulas.ts'
import { mixesLogic, operation, parseScript, splitAssignment, statementsOf, Unmapped, type Script } from './syntax.ts'

/** An expression and its opposite. They can be asked for once all the files are read. */
export interface Test {
  holds: () => string
  fails: () => string
}

export function readKey(name: string, { scope, element }: Visit): KeySketch {
  if (!scope.reads.has(name)) scope.reads.set(name, element.place)
  return scope.key(name)
}

function parse(code: string, visit: Visit): Script {
  if (mixesLogic(code))
    visit.warn('Here && binds more tightly than ||, where some releases went from left to right. Add parentheses.')
  return parseScript(code, (name) => readKey(name, visit))
}

/** Runs `work`. If that throws `Unmapped`, it warns, and runs `giveUp`. */
function attempt(name: string, code: string, visit: Visit, work: () => void, giveUp: () => void): void {
  try {
    work()
  } catch (error) {
    if (!(error instanceof Unmapped)) throw error
    visit.warn(`${quote(code)} goes to a node ${quote(name)} for you to write, because ${error.message}.`)
    giveUp()
  }
}

/** The test that `read` gives or, if it has no translation, a call of the user's condition with the code. */
export function testOr(code: string, visit: Visit, read: () => Script): Test {
  const name = 'ScriptCondition'
  let test: Test
  const tryTo = (work: () => void): void =>
    attempt(name, code, visit, work, () => {
      const call = visit.project.job.own(name).call([['code', code]], visit.element.place)
      test = { holds: call, fails: () => `!${call()}` }
    })
  tryTo(() => {
    const script = read()
    visit.project.later.shapes.push(() =>
      tryTo(() => {
        const truth = testOf(script, visit)
        test = { holds: () => textOf(truth), fails: () => textOf(not(truth)) }
      }),
    )
  })
  return { holds: () => test.holds(), fails: () => test.fails() }
}

/** Likewise for a step. What `read` gives makes it, once the keys have their types. */
export function stepOr(code: string, visit: Visit, read: () => () => Branch): Branch {
  const name = 'Script'
  const branch = visit.make('set')
  const tryTo = (work: () => void): void =>
    attempt(name, code, visit, work, () =>
      Object.assign(branch, visit.project.job.own(name).node([['code', code]], [], visit.element.place)),
    )
  tryTo(() => {
    const make = read()
    visit.project.later.shapes.push(() => tryTo(() => Object.assign(branch, make())))
  })
  return branch
}

export function readTest(code: string, visit: Visit): Test {
  return testOr(code.trim(), visit, () => {
    const [only = '', ...others] = statementsOf(code)
    if (others.length > 0 || splitAssignment(only)) throw new Unmapped('a test cannot change keys')
    const script = parse(only, visit)
    noteTest(script, visit.project)
    return script
  })
}

/** BehaviorTree.CPP works out such an expression, and throws the value away. */
function idle(statement: string, visit: Visit): () => Branch {
  parseScript(statement, (name) => visit.scope.key(name))
  visit.warn(`${quote(statement)} stores nothing, so it just succeeds. A test needs a "ScriptCondition".`)
  return () => visit.ending('success')
}

function readStep(statement: string, visit: Visit): Branch {
  const { project, scope } = visit
  const assignment = splitAssignment(statement)
  if (!assignment) return stepOr(statement, visit, () => idle(statement, visit))
  const { target, operator, value } = assignment
  const key = scope.key(target)
  project.written.add(target)
  const step = stepOr(statement, visit, () => {
    const given = parse(value, visit)
    const script = operator ? operation(operator, key, given) : given
    noteAssignment(key, script, project)
    return () => assignmentOf(key, script, visit)
  })
  if (step.isOwn) project.contents.noteUnknown(key)
  return step
}

/** A step for each statement. */
export const readSteps = (code: string, visit: Visit): Branch[] =>
  statementsOf(code).map((statement) => readStep(statement, visit))
