import type { IncomingMessage } from 'node:http'
import type { FileToSave } from '../../editor/model/workspace.ts'
import { isRecord } from '../../engine/base/index.ts'
import { readJson, MAX_TEXT_BYTES } from '../../engine/format/index.ts'
import { Refusal } from './refusal.ts'

/** For the largest file: two texts, each of which JSON's escapes can double, and a path. */
const MAX_BODY_BYTES = 4 * MAX_TEXT_BYTES + 65_536

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  // The excess is read and dropped, since a browser that is cut off while sending shows no answer.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size <= MAX_BODY_BYTES) chunks.push(chunk)
  }
  if (size > MAX_BODY_BYTES) throw new Refusal(413, 'One save can write 16 MB at most.')
  return Buffer.concat(chunks)
}

function checked({ path, text, expected }: FileToSave): FileToSave {
  if (typeof path !== 'string' || typeof text !== 'string' || typeof (expected ?? '') !== 'string')
    throw new TypeError('A save needs "path" and "text", and may have "expected", all as text.')
  if (!isRecord(readJson(text, path).value)) throw new TypeError('A tree file must hold one JSON object.')
  return { path, text, expected }
}

export async function readSaveRequest(request: IncomingMessage): Promise<FileToSave[]> {
  if (!request.headers['content-type']?.startsWith('application/json'))
    throw new Refusal(415, 'A save must be sent as application/json.')
  const body = await readBody(request)
  try {
    const given = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body)) as FileToSave[]
    if (!Array.isArray(given)) throw new TypeError('A save must be a list of files.')
    return given.map(checked)
  } catch (error) {
    throw new Refusal(400, (error as Error).message)
  }
}
