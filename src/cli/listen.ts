import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'
import { faultIn } from '../engine/base/index.ts'
import { numberOption } from './command.ts'

const ANY_PORT = 0

const isPort = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= 65_535

/** The ports to try, in order. One that the user has named is the only choice. */
export const portsOption = (given: string | undefined, usual: number): number[] =>
  given === undefined
    ? [usual, ANY_PORT]
    : [numberOption('port', given, usual, 'a whole number from 0 to 65535', isPort)]

export const portHelp = (usual: number): string =>
  `${usual} by default, or any free one if that is taken; 0 is any free one`

async function bind(server: Server, [port, ...others]: readonly number[]): Promise<void> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
  } catch (error) {
    if (others.length > 0) return bind(server, others)
    const { code, message } = error as NodeJS.ErrnoException
    const fault = code === 'EADDRINUSE' ? 'Another program is using this port.' : `The port cannot be used: ${message}.`
    throw faultIn(`port ${port}`, `${fault} Choose another with --port.`)
  }
}

/** Serves this computer alone, on the first of the ports that is free. Returns the URL. */
export async function listen(
  handler: RequestListener,
  ports: readonly number[],
  onUpgrade?: (request: IncomingMessage, socket: Duplex, head: Buffer) => void,
): Promise<string> {
  const server = createServer(handler)
  if (onUpgrade) server.on('upgrade', onUpgrade)
  await bind(server, ports)
  const { address, port } = server.address() as AddressInfo
  return `http://${address}:${port}/`
}
