import { useTransition, type ReactNode } from 'react'
import { useDebugging } from './hooks.ts'

function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  URL.revokeObjectURL(href)
}

export function SaveRecording(): ReactNode {
  const debugging = useDebugging()
  const { connection } = debugging
  const [isSaving, whileSaving] = useTransition()
  async function save(): Promise<void> {
    const name = connection.store.state.game!.name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '')
    download(`${name.toLowerCase() || 'game'}.recording`, await connection.call('saveRecording'))
  }
  return (
    <button
      title="Downloads all the kept ticks, for hordetree replay"
      disabled={isSaving}
      onClick={() => whileSaving(() => debugging.attempt(save()))}
    >
      Save recording
    </button>
  )
}
