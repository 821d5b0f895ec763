import { readFileSync } from 'node:fs'
import { isRecord, faultIn } from '../engine/base/index.ts'
import { attachOrigin, readJson } from '../engine/format/index.ts'

/** With its byte order mark, if it has one. */
export function readExactText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file))
  } catch (error) {
    throw faultIn(file, `The file cannot be read: ${(error as Error).message}`)
  }
}

export const readTextFile = (file: string): string => readExactText(file).replace(/^\uFEFF/, '')

/** A file's JSON, unchecked, so that faults in its shape can be reported together with all the others. */
export function readJsonFile(file: string, text = readExactText(file)): unknown {
  const { value, source } = readJson(text, file)
  if (!isRecord(value)) throw faultIn(file, 'The file must hold one JSON object, in { }.')
  attachOrigin(value, { source })
  return value
}
