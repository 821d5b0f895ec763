import { createRoot } from 'react-dom/client'
import { DebuggingEditor } from './debugger/debugging-editor.tsx'
import { Connection } from './debugger/link/connection.ts'
import { gameWorkspace } from './debugger/link/game-workspace.ts'
import { pageLobby, serverLobby } from './debugger/link/lobby.ts'
import { Debugging } from './debugger/state/debugging.ts'
import { httpWorkspace } from './hosts/http-workspace.ts'
import { KEY_PARAM } from './hosts/protocol.ts'

const query = new URLSearchParams(location.search)
const connection = new Connection(query.has(KEY_PARAM) ? serverLobby() : pageLobby(), frameElement)
const workspace = query.get('trees') === 'game' ? gameWorkspace(connection) : httpWorkspace()

// Beside a game, and with no file asked for, the game knows best where to begin.
const debugging = new Debugging(connection, (frameElement !== null || query.has(KEY_PARAM)) && location.hash === '')

createRoot(document.getElementById('root')!).render(<DebuggingEditor workspace={workspace} debugging={debugging} />)
