import { quote } from '../../../engine/base/index.ts'
import { KeySketch } from '../../sketch.ts'
import { noteAssignment } from '../script/clues.ts'
import { assignmentOf, isNameable } from '../script/expressions.ts'
import { textOf } from '../script/formulas.ts'
import { stepOr } from '../script/scripts.ts'
import { Unmapped } from '../script/syntax.ts'
import { noteLiteral } from '../values.ts'
import type { Branch, Visit } from '../visit.ts'
import { NONE, type Rules } from './rule.ts'

/** Notes what a key is given. The step can be made once the keys have their types. */
type Write = (key: KeySketch) => () => Branch

const BLANKS = { bool: 'false', i32: '0', f64: '0', string: "''", object: 'null' }

function writeNamed(visit: Visit, name: string, write: Write): () => Branch {
  visit.project.written.add(name)
  return write(visit.scope.key(name))
}

/** Writes the key whose name another key holds, with a case for each name that the files give that one. */
function writeThrough(visit: Visit, pointer: KeySketch, write: Write): () => Branch {
  const { project, scope } = visit
  const steps = new Map<string, () => Branch>()
  project.later.pointers.push(() => {
    const names = project.contents.textsOf(pointer) ?? []
    // A subtree's uses have mapped its keys already.
    for (const name of names)
      if (name && (scope.named.has(name) || !scope.isSubtree)) steps.set(name, writeNamed(visit, name, write))
  })
  return () => {
    const names = project.contents.textsOf(pointer)
    if (pointer.cell.type !== 'string' || !isNameable(pointer) || !names?.every((name) => steps.has(name)))
      throw new Unmapped(
        `it writes the key whose name is in ${quote(pointer.name)}. To write that key itself, remove the braces`,
      )
    const children = names.map((name) => steps.get(name)!())
    return visit.make('switch', { key: pointer.name, cases: names }, children)
  }
}

/** The port holds a key's name. In version 3 that could have braces, which in version 4 fetch the name from a key. */
function writing(visit: Visit, port: string, value: string, write: Write): Branch {
  const target = visit.port(port)
  const text = visit.ports.get(port)!.trim()
  return stepOr(`${text} := ${value}`, visit, () => {
    if (typeof target === 'string') return writeNamed(visit, text, write)
    return visit.setting.tree.file.isVersion4
      ? writeThrough(visit, target, write)
      : writeNamed(visit, target.name, write)
  })
}

function setBlackboard(visit: Visit): Branch {
  const { project } = visit
  const value = visit.port('value')
  return writing(visit, 'output_key', value instanceof KeySketch ? value.name : textOf(value), (key) => {
    if (value instanceof KeySketch) noteAssignment(key, value, project)
    else {
      project.contents.noteText(key, value)
      project.later.literals.push(() => noteLiteral(key.cell, value))
    }
    return () => assignmentOf(key, value, visit)
  })
}

const unsetBlackboard = (visit: Visit): Branch =>
  writing(visit, 'key', 'nothing', (key) => {
    visit.warn(`A key cannot be removed, so ${quote(key.name)} goes back to the value that it started with.`)
    return () => visit.set(key, () => (typeof key.default === 'number' ? String(key.default) : BLANKS[key.cell.type]))
  })

export const BLACKBOARD: Rules = {
  SetBlackboard: { children: NONE, required: ['output_key'], optional: ['value'], translate: setBlackboard },
  UnsetBlackboard: { children: NONE, required: ['key'], translate: unsetBlackboard },
}
