import { KEY_PARAM } from '../../../editor/hosts/protocol.ts'
import type { NodeDefinitions } from '../../../engine/program/index.ts'
import { listen } from '../../listen.ts'
import { printable } from '../../output.ts'
import { editorHandler } from '../editor-handler.ts'
import type { TreeFolder } from '../tree-folder.ts'
import { addressesHere } from './address.ts'
import { Attachment } from './attachment.ts'
import { checkKey, pageKey } from './page-key.ts'
import { relay } from './relay.ts'

const say = (news: string): void => console.error(news.split('\n').map(printable).join('\n'))

/** Serves the editor, attached to the game at an address, or else to all that run here. Returns the page's URL. */
export async function serveAttached(
  folder: TreeFolder,
  nodes: NodeDefinitions | undefined,
  address: string | undefined,
  ports: readonly number[],
): Promise<string> {
  const key = pageKey()
  const attachment = new Attachment(folder, address === undefined ? addressesHere : () => [address], say)
  const handler = editorHandler(folder, () => ({ nodes, summaries: attachment.nodes, faults: attachment.faults }), {
    checkRequest: (request) => checkKey(request, key),
    offers: () => attachment.offers,
  })
  const url = await listen(handler, ports, relay(attachment, key))
  attachment.follow()
  return `${url}?${KEY_PARAM}=${key}`
}
