import { flushSync } from 'react-dom'
import { TreeError } from '../../../engine/index.ts'
import { addArrival, reportFailure } from '../../model/importing/add-arrival.ts'
import type { Shell } from '../shell.ts'

export async function importInto({ session, show, canvas }: Shell, files: readonly File[]): Promise<void> {
  if (files.length === 0) return
  try {
    const { readArrival } = await import('../../model/importing/read-arrival.ts').catch(() => {
      throw new Error("The importers could not be loaded. Check that the editor's server runs, and try again.")
    })
    const arrival = await readArrival(files)
    // A menu or a picker was opened for the tree that is about to be left.
    show(undefined)
    const names = files.map(({ name }) => name)
    // At once, since there may be no canvas yet to take the focus.
    flushSync(() => session.apply(addArrival(arrival, names)))
    canvas.current?.focus()
  } catch (error) {
    show(undefined)
    session.apply(
      reportFailure(
        error instanceof TreeError ? error.problems : [{ severity: 'error', message: (error as Error).message }],
      ),
    )
  }
}

export function askForFiles(shell: Shell): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true })
  input.addEventListener('change', () => void importInto(shell, [...input.files!]))
  input.click()
}
