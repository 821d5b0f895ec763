import { memo, type ReactNode } from 'react'
import { countOf } from '../../engine/format/wording.ts'
import type { Document, Problem } from '../../engine/index.ts'
import { repairLinks } from '../model/edits/rearrange.ts'
import { outlineOf } from '../model/outline.ts'
import { edit } from '../model/session/history.ts'
import { reveal } from '../model/session/navigation.ts'
import { Icon } from './icon.tsx'
import { moveFocus } from './move-focus.ts'
import { useShell } from './shell.ts'

const Rows = memo(function Rows({ name, problems }: { name: string; problems: readonly Problem[] }): ReactNode {
  const { session } = useShell()
  return (
    <ul aria-label="Problems" onKeyDown={(event) => moveFocus(event, 'button')}>
      {problems.map(({ severity, message, tree = name, node }, index) => (
        <li key={index}>
          <button
            className="list-row"
            tabIndex={index === 0 ? 0 : -1}
            onClick={() => session.apply(reveal(tree, node))}
          >
            <Icon name={severity} />
            <b>{[tree === name ? [] : tree, node ?? []].flat().join(' › ')}</b>
            <span>{message}</span>
          </button>
        </li>
      ))}
    </ul>
  )
})

export function ProblemList({ document, problems }: { document: Document; problems: readonly Problem[] }): ReactNode {
  const { session } = useShell()
  const counts = (['error', 'warning'] as const).flatMap((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length
    return count > 0 ? countOf(count, severity) : []
  })
  return (
    <details className="problem-list" open>
      <summary>{counts.join(', ') || 'No problems'}</summary>
      {outlineOf(document).isBroken && (
        <button
          title="Drops the links that the canvas cannot show"
          onClick={() => session.apply(edit('Repair links', repairLinks))}
        >
          Repair links
        </button>
      )}
      <Rows name={document.name} problems={problems} />
    </details>
  )
}
