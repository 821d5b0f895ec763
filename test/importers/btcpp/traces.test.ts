import { testRecordedTraces } from '../../support/imports.ts'

testRecordedTraces('btcpp')
