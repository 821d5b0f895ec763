import { createContext, use, type ReactElement, type ReactNode } from 'react'
import { type Path, listOf, quote } from '../../../../engine/base/index.ts'
import { Prose } from '../../prose.tsx'
import { isWithin, type Fault } from '../faults.ts'

/** Whose fields these are, and what is wrong with them. */
export const Subject = createContext<{ owner: Path; faults: readonly Fault[] }>({ owner: [], faults: [] })

/** What ties a control to its label and its messages. */
export interface Control {
  /** The same whenever this field is shown. */
  id: string
  'aria-label': string
  'aria-describedby'?: string
  'aria-invalid'?: boolean
  'aria-required'?: boolean
}

export const focusOn = (id: string): void => document.getElementById(id)?.focus()

export function useFieldId(path: Path): string {
  return encodeURIComponent(JSON.stringify([...use(Subject).owner, ...path]))
}

export function Messages({ faults }: { faults: readonly Omit<Fault, 'path'>[] }): ReactNode {
  return faults.map(({ severity, message }, index) => (
    <p key={index} className={`form-message form-${severity}`}>
      {message}
    </p>
  ))
}

export const Reason = ({ reason }: { reason: string | undefined }): ReactNode =>
  reason !== undefined && (
    <p className="form-message form-error" role="alert">
      {reason}
    </p>
  )

/** Names what a change of type has removed. */
export const Dropped = ({ names }: { names: readonly string[] }): ReactNode =>
  names.length > 0 && (
    <p className="form-message form-warning" role="status">
      This type has no place for {listOf(names.map(quote))}. Undo brings back what was there.
    </p>
  )

interface FieldProps {
  path: Path
  label: string
  /** The name for screen readers, where the label says too little out of its place. */
  fullLabel?: string
  hint?: string
  isRequired?: boolean
  /** It holds further fields, which show their own faults. */
  isGroup?: boolean
  /** Said in place of the faults. */
  instead?: string
  tools?: ReactNode
  children: (control: Control) => ReactNode
}

export function Field(props: FieldProps): ReactElement {
  const { path, label, fullLabel = label, hint, isRequired, isGroup, instead, tools, children } = props
  const id = useFieldId(path)
  const faults = use(Subject).faults.filter(
    (fault) => isWithin(fault, path) && (!isGroup || fault.path.length === path.length),
  )
  const control: Control = {
    id,
    'aria-label': fullLabel,
    'aria-describedby': `${id}-notes`,
    'aria-invalid': faults.some(({ severity }) => severity === 'error'),
    'aria-required': isRequired,
  }
  return (
    <div className="form-field" {...(isGroup && { role: 'group', 'aria-label': fullLabel })}>
      <div className="form-head">
        <label htmlFor={id}>{label}</label>
        {isRequired && <small>required</small>}
        <span className="form-tools">{tools}</span>
      </div>
      {children(control)}
      <div id={`${id}-notes`}>
        <div aria-live="polite">
          <Messages faults={instead ? faults.slice(0, 1).map((fault) => ({ ...fault, message: instead })) : faults} />
        </div>
        {hint && (
          <p className="form-hint">
            <Prose text={hint} />
          </p>
        )}
      </div>
    </div>
  )
}
