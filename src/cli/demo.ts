import { runCommand } from './command.ts'
import { EDITOR_PAGE, pageFile } from './edit/page-files.ts'
import { respondWith, type Answer } from './edit/respond.ts'
import { ISOLATION_HEADERS } from './isolation-headers.ts'
import { listen, portHelp, portsOption } from './listen.ts'
import { reportingFaults } from './output.ts'

const USUAL_PORT = 5184
const DEMO_PAGE = 'site'
/** The static site has a copy of the editor here. The package holds it only once. */
const EDITOR_ROUTE = 'editor/'

const USAGE = `Usage: hordetree demo [--port N] [--json]

Serves the stress test to this computer, and prints its URL: 2,000 enemies, and the editor to change their trees.
Edits last until the page is closed. Stop it with Ctrl+C.

  --port N   ${portHelp(USUAL_PORT)}
  --json     print { ok, url }`

const siteFile = async (route: string): Promise<Answer> =>
  route.startsWith(EDITOR_ROUTE) ? pageFile(EDITOR_PAGE, route.slice(EDITOR_ROUTE.length)) : pageFile(DEMO_PAGE, route)

export const demo = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args }, { port: { type: 'string' }, json: { type: 'boolean' } }, ({ values }) =>
    reportingFaults(values.json, async () => {
      const url = await listen(respondWith(siteFile, ISOLATION_HEADERS), portsOption(values.port, USUAL_PORT))
      console.log(values.json ? JSON.stringify({ ok: true, url }) : `The demo is at ${url}\nPress Ctrl+C to stop.`)
    }),
  )
