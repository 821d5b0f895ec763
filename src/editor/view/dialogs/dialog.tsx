import './dialogs.css'
import { useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react'
import { useShell } from '../shell.ts'

/** Modal. Escape or a click outside closes it. */
export function Dialog({ children, ...props }: ComponentProps<'dialog'>): ReactNode {
  const { show } = useShell()
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = ref.current!
    dialog.showModal()
    // Closing it before it is removed gives the focus back to where it was.
    return () => dialog.close()
  }, [])
  const close = (): void => show(undefined)
  return (
    <dialog {...props} ref={ref} onCancel={close} onPointerDown={(event) => event.target === ref.current && close()}>
      <div>{children}</div>
    </dialog>
  )
}
