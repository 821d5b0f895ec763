import { textOf, type Session } from '../../model/session/session.ts'
import { noteCopy } from '../../model/session/state.ts'

export function downloadAs(fileName: string, content: BlobPart): void {
  const link = document.createElement('a')
  // For any other type, a browser may change the name's ending.
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  link.download = fileName
  link.click()
  URL.revokeObjectURL(link.href)
}

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export function download({ state, apply }: Session, path: string): void {
  const text = textOf(state, path)
  downloadAs(fileNameOf(path), text)
  apply(noteCopy(path, text))
}
