import { testRecordedTraces } from '../../support/imports.ts'

testRecordedTraces('behavior3')
