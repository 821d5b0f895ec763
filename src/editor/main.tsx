import { createRoot } from 'react-dom/client'
import { DebuggingEditor } from './debugger/debugging-editor.tsx'
import { Connection } from './debugger/link/connection.ts'
import { gameWorkspace } from './debugger/link/game-workspace.ts'
import { Debugging } from './debugger/state/debugging.ts'
import { httpWorkspace } from './hosts/http-workspace.ts'

const connection = new Connection(frameElement)
const workspace =
  new URLSearchParams(location.search).get('trees') === 'game' ? gameWorkspace(connection) : httpWorkspace()

// Beside a game, and with no file asked for, the game knows best where to begin.
const debugging = new Debugging(connection, frameElement !== null && location.hash === '')

createRoot(document.getElementById('root')!).render(<DebuggingEditor workspace={workspace} debugging={debugging} />)
