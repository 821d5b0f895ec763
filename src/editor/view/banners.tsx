import type { ReactNode } from 'react'
import { keepMine, revert } from '../model/session/files.ts'
import { describeHalfRenaming, finishRenaming, halfRenamings } from '../model/session/half-renamings.ts'
import { dirtyPaths, treeAt, type State, type Stored } from '../model/session/state.ts'
import { describeUnapplied, holdText } from '../model/session/unapplied.ts'
import { download, downloadAs, fileNameOf } from './actions/download.ts'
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

function describeConflict({ unopened, mendings }: State, path: string, file: Stored | undefined): string {
  const exists = file !== undefined || unopened.some((each) => each.path === path)
  const conflict = `${path} was ${exists ? 'changed' : 'deleted'} outside the editor, and you have edited it too.`
  if (!file || file.document || mendings.has(path)) return conflict
  const [{ line, column, message }] = file.problems
  const place = line === undefined ? '' : `Line ${line}, column ${column}: `
  return `${conflict} The file cannot be read.\n${place}${message} Your edits stay here while you mend it.`
}

function Conflict({ state, path, file }: { state: State; path: string; file: Stored | undefined }): ReactNode {
  const { session } = useShell()
  return (
    <Banner severity={file && !file.document ? 'error' : 'warning'} text={describeConflict(state, path, file)}>
      <button title="Your next save writes over the other version" onClick={() => session.apply(keepMine(path))}>
        Keep mine
      </button>
      <button title="Undo brings your edits back" onClick={() => session.apply(revert(path))}>
        Take theirs
      </button>
      {state.mendings.has(path) && <button onClick={() => download(session, path)}>Download mine</button>}
      {file && <button onClick={() => downloadAs(fileNameOf(path), file.text)}>Download theirs</button>}
    </Banner>
  )
}

function SaveTrouble({ state }: { state: State }): ReactNode {
  const { session } = useShell()
  const { failure, isSaving, isStalled, isOnDisk } = state
  const isWaiting = isSaving && isStalled
  const paths = isWaiting || failure !== undefined ? dirtyPaths(state) : []
  if (paths.length === 0) return null
  const text = isWaiting
    ? `The save is waiting for ${isOnDisk ? "the editor's server" : 'the game'}, which does not answer. It may be busy, or paused in a debugger. Your edits stay in this page.`
    : `${paths.length === 1 ? `${paths[0]} was not` : `None of the ${paths.length} files was`} saved. ${failure}`
  return (
    <Banner severity={isWaiting ? 'warning' : 'error'} text={text}>
      <button onClick={() => void session.save()}>Try again</button>
      <button onClick={() => paths.forEach((path) => download(session, path))}>Download</button>
    </Banner>
  )
}

/** What stays wrong until someone sees to it. */
export function Banners({ state }: { state: State }): ReactNode {
  const { session } = useShell()
  return (
    <div className="banners">
      {state.faults.map((fault, index) => (
        <Banner key={index} severity="warning" text={fault} />
      ))}
      {Array.from(state.conflicts, ([path, file]) => (
        <Conflict key={path} state={state} path={path} file={file} />
      ))}
      {halfRenamings(state).map((half) => (
        <Banner
          key={half.from}
          severity="warning"
          text={`Nothing can be saved yet. ${describeHalfRenaming(state, half)}`}
        >
          {treeAt(state, half.path) && (
            <button onClick={() => session.apply(finishRenaming(half))}>Rename it there too</button>
          )}
        </Banner>
      ))}
      <SaveTrouble state={state} />
      {[...state.unapplied]
        .filter(([, { isLeftOut }]) => isLeftOut)
        .map(([field, held]) => (
          <Banner
            key={field}
            severity="warning"
            text={`The tree does not have ${describeUnapplied(held)}. ${held.reason}`}
          >
            <button onClick={() => session.apply(holdText(field, undefined))}>Discard the text</button>
          </Banner>
        ))}
      <ImportReports state={state} />
    </div>
  )
}
