import { memo, useState, type ReactNode } from 'react'
import { countOf } from '../../../engine/base/index.ts'
import type { Problem } from '../../../engine/index.ts'
import { dismiss, shownReports } from '../../model/importing/add-arrival.ts'
import type { ImportReport, State } from '../../model/session/state.ts'
import { downloadAs } from '../actions/download.ts'
import { Icon } from '../icon.tsx'
import { useShell } from '../shell.ts'

const placeOf = ({ file, line, column }: Problem): string =>
  [file, line, column].filter((part) => part !== undefined).join(':')

const Report = memo(function Report({ report, isLatest }: { report: ImportReport; isLatest: boolean }): ReactNode {
  const { session, canvas } = useShell()
  const { title, paths, problems, stubs } = report
  const [wish, setWish] = useState<boolean>()
  const isOpen = (wish ?? isLatest) && problems.length > 0
  const hasFailed = paths.length === 0

  function onDismiss(): void {
    session.apply(dismiss(report))
    canvas.current?.focus()
  }

  return (
    <section className="import-report" aria-label={title} data-failed={hasFailed}>
      <header>
        <p role={hasFailed ? 'alert' : 'status'} title={title}>
          {title}
        </p>
        {!hasFailed && problems.length > 0 && (
          <button className="quiet" aria-expanded={isOpen} onClick={() => setWish(!isOpen)}>
            {countOf(problems.length, 'warning')}
            <Icon name="more" />
          </button>
        )}
        {stubs && (
          <button
            title={`${stubs.fileName} has a stub for each node that your game must supply`}
            onClick={() => downloadAs(stubs.fileName, stubs.text)}
          >
            Download stubs
          </button>
        )}
        <button onClick={onDismiss}>Dismiss</button>
      </header>
      {isOpen && (
        <ul>
          {problems.map((problem, index) => (
            <li key={index}>
              <Icon name={problem.severity} />
              <span>
                {problem.message} <small>{placeOf(problem)}</small>
              </span>
            </li>
          ))}
        </ul>
      )}
    </section>
  )
})

/** Each stays until it is dismissed, since nothing else holds its warnings and stubs. */
export const ImportReports = ({ state }: { state: State }): ReactNode =>
  shownReports(state).map((report, index) => (
    <Report key={`${report.title} ${report.paths[0]}`} report={report} isLatest={index === 0} />
  ))
