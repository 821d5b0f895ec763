import type { ReactNode } from 'react'
import { keepMine, revert } from '../model/session/files.ts'
import { isDirty, type State } from '../model/session/state.ts'
import { download } from './actions/download.ts'
import { Icon } from './icon.tsx'
import { ImportReports } from './importing/import-reports.tsx'
import { useShell } from './shell.ts'

const Banner = ({
  severity,
  text,
  children,
}: {
  severity: 'error' | 'warning'
  text: string
  children?: ReactNode
}): ReactNode => (
  <div className="banner" data-severity={severity} role="alert">
    <Icon name={severity} />
    <p>{text}</p>
    {children}
  </div>
)

/** What stays wrong until someone sees to it. */
export function Banners({ state }: { state: State }): ReactNode {
  const { session } = useShell()
  return (
    <div className="banners">
      {state.faults.map((fault, index) => (
        <Banner key={index} severity="warning" text={fault} />
      ))}
      {Array.from(state.conflicts, ([path, file]) => (
        <Banner
          key={path}
          severity="warning"
          text={`${path} was ${file ? 'changed' : 'deleted'} outside the editor, and you have edited it too.`}
        >
          <button title="Your next save writes over the other version" onClick={() => session.apply(keepMine(path))}>
            Keep mine
          </button>
          <button title="Undo brings your edits back" onClick={() => session.apply(revert(path))}>
            Take theirs
          </button>
        </Banner>
      ))}
      {[...state.failures]
        .filter(([path]) => isDirty(state, path))
        .map(([path, reason]) => (
          <Banner key={path} severity="error" text={`${path} was not saved. ${reason}`}>
            <button onClick={() => void session.save()}>Try again</button>
            <button onClick={() => download(session, path)}>Download</button>
          </Banner>
        ))}
      <ImportReports state={state} />
    </div>
  )
}
