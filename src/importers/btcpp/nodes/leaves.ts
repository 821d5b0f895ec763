import { readSteps, readTest } from '../script/scripts.ts'
import type { Branch, Visit } from '../visit.ts'
import { NONE, type Rule, type Rules } from './rule.ts'
import { timed } from './timed.ts'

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
    translate: (visit) => timed(visit, 'msec', false, (seconds) => visit.make('wait', seconds)),
  },
  Script: scripted((code, visit) => visit.inTurn(readSteps(code, visit))),
  ScriptCondition: scripted((code, visit) => visit.check(readTest(code, visit).holds)),
}
