import './importing.css'
import { useEffect, useState, type ReactNode } from 'react'
import { tell } from '../../model/session/state.ts'
import { useShell } from '../shell.ts'
import { importInto } from './import-files.ts'

const carries = ({ dataTransfer }: DragEvent, type: string): boolean => dataTransfer?.types.includes(type) ?? false

/** Left to itself, the browser would go to a dropped file or link. A field takes a link as text. */
const wouldNavigate = (event: DragEvent): boolean =>
  carries(event, 'Files') || (carries(event, 'text/uri-list') && !(event.target as Element).matches(':read-write'))

/** Takes files that are dropped anywhere in the window, and says so while they are held over it. */
export function DropZone(): ReactNode {
  const shell = useShell()
  const [isOver, setIsOver] = useState(false)

  useEffect(() => {
    function onOver(event: DragEvent): void {
      if (wouldNavigate(event)) event.preventDefault()
      setIsOver(carries(event, 'Files'))
    }
    function onDrop(event: DragEvent): void {
      setIsOver(false)
      if (!wouldNavigate(event)) return
      event.preventDefault()
      const files = [...event.dataTransfer!.files]
      if (files.length > 0) void importInto(shell, files)
      else shell.session.apply(tell('That is only a link. Drop the file itself, or use Import.', true))
    }
    const ended = new AbortController()
    const options = { signal: ended.signal, capture: true }
    addEventListener('dragenter', onOver, options)
    addEventListener('dragover', onOver, options)
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setIsOver(false), options)
    addEventListener('drop', onDrop, options)
    return () => ended.abort()
  }, [shell])

  return (
    isOver && (
      <div className="drop-zone">
        <b>Drop to import</b>
        <p>Trees of Mistreevous, behavior3, BehaviorTree.CPP or hordetree</p>
      </div>
    )
  )
}
