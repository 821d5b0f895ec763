import { quote } from '../../../engine/format/wording.ts'
import { KeySketch } from '../../sketch.ts'
import { assignedText, spell } from '../script/operands.ts'
import { readSteps, readTest, stepOr } from '../script/scripts.ts'
import { Unmapped } from '../script/syntax.ts'
import { convert, keyNameIn, noteLiteral } from '../values.ts'
import type { Branch, Visit } from '../visit.ts'
import { NONE, type Rule, type Rules } from './rule.ts'
import { timed } from './timed.ts'

const BLANKS = { bool: 'false', i32: '0', f64: '0', string: "''", object: 'null' }

/** These ports name a key with or without braces. */
function targetOf(visit: Visit, port: string): KeySketch {
  const text = visit.ports.get(port)!
  const name = keyNameIn(text, port) ?? text.trim()
  visit.project.written.add(name)
  return visit.scope.key(name)
}

function setBlackboard(visit: Visit): Branch {
  const [key, value] = [targetOf(visit, 'output_key'), visit.port('value')]
  if (value instanceof KeySketch)
    return stepOr(`${key.name} := ${value.name}`, visit, () => visit.set(key, assignedText(key, value)))
  const branch = visit.make('set')
  const code = `${key.name} := ${spell(value)}`
  const store = (): Branch => {
    const converted = convert(value, key.cell.type)
    if (converted === undefined) throw new Unmapped(`${quote(key.name)} has another type elsewhere`)
    return visit.set(key, () => spell(converted))
  }
  visit.project.later.literals.push(() => noteLiteral(key.cell, value))
  visit.project.later.shapes.push(() => Object.assign(branch, stepOr(code, visit, store)))
  return branch
}

const scripted = (translate: (code: string, visit: Visit) => Branch): Rule => ({
  children: NONE,
  required: ['code'],
  translate: (visit) => translate(visit.ports.get('code')!, visit),
})

export const LEAVES: Rules = {
  AlwaysSuccess: { children: NONE, translate: (visit) => visit.ending('success') },
  AlwaysFailure: { children: NONE, translate: (visit) => visit.ending('failure') },
  Sleep: {
    children: NONE,
    required: ['msec'],
    translate: (visit) => timed(visit, 'msec', (seconds) => visit.make('wait', seconds)),
  },
  Script: scripted((code, visit) => visit.inTurn(readSteps(code, visit))),
  ScriptCondition: scripted((code, visit) => {
    const test = readTest(code, visit)
    return visit.make('check', () => ({ when: test.text() }))
  }),
  SetBlackboard: { children: NONE, required: ['output_key'], optional: ['value'], translate: setBlackboard },
  UnsetBlackboard: {
    children: NONE,
    required: ['key'],
    translate(visit) {
      const key = targetOf(visit, 'key')
      visit.warn(`A key cannot be removed, so ${quote(key.name)} is set to zero, false or empty.`)
      return visit.set(key, () => BLANKS[key.cell.type])
    },
  },
}
