import type { ReactNode } from 'react'
import type { State } from '../../model/session/state.ts'
import { Icon, type IconName } from '../icon.tsx'
import { useShell } from '../shell.ts'
import { showKeys, type Action } from './action.ts'

interface ActionButtonProps {
  action: Action
  state: State
  icon?: IconName
  /** Added to the tooltip. */
  detail?: string
  className?: string
  children?: ReactNode
}

export function ActionButton({
  action,
  state,
  icon,
  detail,
  className = 'quiet',
  children,
}: ActionButtonProps): ReactNode {
  const shell = useShell()
  const title = action.title.replace('…', '')
  return (
    <button
      className={className}
      aria-label={icon && title}
      title={title + (detail ? `: ${detail}` : '') + (action.keys.length > 0 ? ` (${showKeys(action.keys[0])})` : '')}
      disabled={action.isEnabled?.(state) === false}
      onClick={() => action.run(shell, shell.session.state)}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  )
}
