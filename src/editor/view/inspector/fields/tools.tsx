import type { ReactElement, ReactNode } from 'react'

interface ToolProps {
  label: string
  id?: string
  isPressed?: boolean
  /** Unlike a disabled button, it keeps the focus. */
  isOff?: boolean
  onClick: () => void
  children: ReactNode
}

export const Tool = ({ label, id, isPressed, isOff, onClick, children }: ToolProps): ReactElement => (
  <button
    type="button"
    className="form-tool"
    id={id}
    title={label}
    aria-label={label}
    aria-pressed={isPressed}
    aria-disabled={isOff}
    onClick={isOff ? undefined : onClick}
  >
    {children}
  </button>
)

interface MoveToolsProps {
  what: string
  id?: string
  index: number
  count: number
  onMove: (to: number, way: 'up' | 'down') => void
}

export const MoveTools = ({ what, id, index, count, onMove }: MoveToolsProps): ReactElement => (
  <>
    <Tool label={`Move ${what} up`} id={id && `${id}-up`} isOff={index === 0} onClick={() => onMove(index - 1, 'up')}>
      ↑
    </Tool>
    <Tool
      label={`Move ${what} down`}
      id={id && `${id}-down`}
      isOff={index === count - 1}
      onClick={() => onMove(index + 1, 'down')}
    >
      ↓
    </Tool>
  </>
)
