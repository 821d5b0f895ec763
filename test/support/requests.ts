import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'

/** Unlike `fetch`, this sends the path and the headers exactly as they are given. */
export async function ask(url, route, { method = 'GET', headers = {}, body } = {}) {
  const sent = request(url, { path: new URL(url).pathname + route, method, headers, agent: false }).end(body)
  const [response] = await once(sent, 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

export const load = async (url) => JSON.parse((await ask(url, 'api/workspace')).body).content

export const revisionAt = async (url) => (await ask(url, 'api/revision')).body

export const save = (url, path, text, expected, headers) => saveAll(url, [{ path, text, expected }], headers)

export const saveAll = (url, files, headers = {}) =>
  ask(url, 'api/file', {
    method: 'PUT',
    headers: { 'Content-Type': 'application/json', ...headers },
    body: JSON.stringify(files),
  })
