import type { IncomingMessage, ServerResponse } from 'node:http'
import { Refusal } from './refusal.ts'

export interface Answer {
  type: string
  body: string | Buffer
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => void

/** Sends what `answer` returns, or else the message of its error. A route is a path without its first slash. */
export function respondWith(
  answer: (route: string, request: IncomingMessage) => Promise<Answer>,
  headers: Record<string, string> = {},
): Handler {
  const common = { ...headers, 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-store' }
  return (request, response) => {
    const send = (status: number, { type, body }: Answer): void =>
      void response.writeHead(status, { ...common, 'Content-Type': `${type}; charset=utf-8` }).end(body)
    answer(request.url!.split('?')[0].slice(1), request).then(
      (found) => send(200, found),
      (error: Error) =>
        send(error instanceof Refusal ? error.status : 500, { type: 'text/plain', body: error.message }),
    )
  }
}
