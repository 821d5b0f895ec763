import { createRoot } from 'react-dom/client'
import { httpWorkspace } from './hosts/http-workspace.ts'
import { Editor } from './view/editor.tsx'

createRoot(document.getElementById('root')!).render(<Editor workspace={httpWorkspace()} />)
