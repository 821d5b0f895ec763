import { textOf } from '../../model/session/session.ts'
import type { State } from '../../model/session/state.ts'

export function download(state: State, path: string): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([textOf(state, path)], { type: 'application/json' }))
  link.download = path.slice(path.lastIndexOf('/') + 1)
  link.click()
  URL.revokeObjectURL(link.href)
}
