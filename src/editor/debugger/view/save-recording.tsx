import { useTransition, type ReactNode } from 'react'
import { downloadAs } from '../../view/actions/download.ts'
import { useDebugging } from './hooks.ts'

export function SaveRecording(): ReactNode {
  const debugging = useDebugging()
  const { connection } = debugging
  const [isSaving, whileSaving] = useTransition()
  async function save(): Promise<void> {
    const name = connection.store.state.game!.name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '')
    downloadAs(`${name.toLowerCase() || 'game'}.recording`, await connection.call('saveRecording'))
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
