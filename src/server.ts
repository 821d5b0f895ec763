export { listenForEditors, type EditorListener, type ListenerOptions } from './server/listen-for-editors.ts'
