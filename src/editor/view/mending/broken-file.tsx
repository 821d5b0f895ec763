import './mending.css'
import { useEffect, useMemo, useRef, type ReactNode } from 'react'
import type { Problem } from '../../../engine/index.ts'
import { discardText, mend, textAt } from '../../model/session/mending.ts'
import type { State } from '../../model/session/state.ts'
import { readText } from '../../model/text/read-text.ts'
import { asShown, withTyped } from '../../model/typed-text.ts'
import { useShell } from '../shell.ts'

const offsetOf = (lines: readonly string[], { line = 1, column = 1 }: Problem): number =>
  lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1)

/** The text once more, unseen behind the box. It gives the box its size, and holds the marks. */
function Marks({ text, offsets }: { text: string; offsets: readonly number[] }): ReactNode {
  const starts = [...new Set(offsets)].sort((a, b) => a - b)
  return (
    <pre aria-hidden>
      {text.slice(0, starts[0])}
      {starts.map((start, index) => (
        <span key={start}>
          <mark data-offset={start} />
          {text.slice(start, starts[index + 1])}
        </span>
      ))}
      {'\n'}
    </pre>
  )
}

/** In the canvas's place: a file that cannot be read, as text to mend. */
export function BrokenFile({ state, path }: { state: State; path: string }): ReactNode {
  const { session } = useShell()
  const box = useRef<HTMLTextAreaElement>(null)
  const text = textAt(state, path)
  const shown = useMemo(() => asShown(text), [text])
  const problems = useMemo(() => readText({ path, text: shown }).problems, [path, shown])
  const lines = shown.split('\n')
  const offsets = problems.map((problem) => offsetOf(lines, problem))

  function goTo(offset: number): void {
    box.current!.setSelectionRange(offset, offset)
    box.current!.focus({ preventScroll: true })
    const mark = box.current!.parentElement!.querySelector(`[data-offset="${offset}"]`)
    mark?.scrollIntoView({ block: 'center', inline: 'center' })
  }
  const first = useRef(offsets.at(0) ?? 0)
  useEffect(() => goTo(first.current), [])

  return (
    <section className="mending" aria-label="Broken file" data-mended={problems.length === 0}>
      <header>
        <h2>{problems.length > 0 ? `${path} cannot be read. Mend its text here.` : `${path} can be read now`}</h2>
        {state.mendings.has(path) && (
          <button onClick={() => session.apply(discardText(path))}>Discard my changes</button>
        )}
        {problems.length === 0 && (
          <button className="primary" onClick={() => void session.save()}>
            Save and show the tree
          </button>
        )}
      </header>
      <div className="mending-sheet">
        <pre className="mending-numbers" aria-hidden>
          {lines.map((_, index) => index + 1).join('\n')}
        </pre>
        <div className="mending-text">
          <Marks text={shown} offsets={offsets} />
          <textarea
            ref={box}
            aria-label={`Text of ${path}`}
            aria-invalid={problems.length > 0}
            wrap="off"
            spellCheck={false}
            value={shown}
            onChange={({ target }) => session.apply(mend(path, withTyped(text, target.value)))}
          />
        </div>
      </div>
      <ul aria-label="Faults" aria-live="polite">
        {problems.map(({ line, column, message }, index) => (
          <li key={index}>
            <button className="quiet" onClick={() => goTo(offsets[index])}>
              {line !== undefined && <b>{`Line ${line}, column ${column}: `}</b>}
              {message}
            </button>
          </li>
        ))}
      </ul>
    </section>
  )
}
