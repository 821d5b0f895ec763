import { textOf, type Session } from '../../model/session/session.ts'
import { noteCopy } from '../../model/session/state.ts'

export function download({ state, apply }: Session, path: string): void {
  const text = textOf(state, path)
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }))
  link.download = path.slice(path.lastIndexOf('/') + 1)
  link.click()
  URL.revokeObjectURL(link.href)
  apply(noteCopy(path, text))
}
