import { Fragment, type ReactNode } from 'react'
import { valueText } from './wording.ts'

/** What a node read, by the text that names it. */
export function Values({ values }: { values: Record<string, unknown> }): ReactNode {
  return (
    <dl className="debug-values">
      {Object.entries(values).map(([name, read]) => (
        <Fragment key={name}>
          <dt title={name}>{name}</dt>
          <dd>{valueText(read)}</dd>
        </Fragment>
      ))}
    </dl>
  )
}
