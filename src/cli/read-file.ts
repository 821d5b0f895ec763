import { readFileSync } from 'node:fs'
import { isRecord } from '../engine/format/json.ts'
import { attachOrigin } from '../engine/format/origin.ts'
import { faultIn } from '../engine/format/problem.ts'
import { readJson } from '../engine/format/read-json.ts'

export function readTextFile(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (error) {
    throw faultIn(file, `The file cannot be read: ${(error as Error).message}`)
  }
}

/** A file's JSON, unchecked, so that faults in its shape can be reported together with all the others. */
export function readJsonFile(file: string): unknown {
  const { value, source } = readJson(readTextFile(file), file)
  if (!isRecord(value)) throw faultIn(file, 'The file must hold one JSON object, in { }.')
  attachOrigin(value, { source })
  return value
}
