import { memo, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { isEqual } from '../model/is-equal.ts'
import { paletteFor, search, type PaletteEntry } from '../model/palette.ts'
import type { State } from '../model/session/state.ts'
import { add } from './actions/pickers.tsx'
import { ChoiceLabel } from './choice-label.tsx'
import { Icon } from './icon.tsx'
import { moveFocus } from './move-focus.ts'
import { useShell } from './shell.ts'
import { useStable } from './use-stable.ts'

/** What a drag from the palette carries: a node, as JSON. */
export const NODE_DATA = 'application/x-hordetree-node'

const Entries = memo(function Entries({ entries }: { entries: readonly PaletteEntry[] }): ReactNode {
  const shell = useShell()
  const [query, setQuery] = useState('')
  const list = useRef<HTMLDivElement>(null)
  const found = search(entries, query)
  const groups = [...new Set(found.map(({ group }) => group))]

  function choose({ template }: PaletteEntry): void {
    add(shell, template, { target: shell.session.state.selected.at(-1) })
  }
  function onSearchKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || found.length === 0) return
    // The focus moves to the canvas, where this key means something else.
    event.preventDefault()
    choose(found[0])
    setQuery('')
  }

  return (
    <section className="palette" aria-label="Palette" onKeyDown={(event) => moveFocus(event, 'input, .choice')}>
      <input
        type="search"
        placeholder="Search nodes"
        aria-label="Search nodes"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={onSearchKey}
      />
      <div className="palette-kinds">
        {groups.map((group, index) => (
          <button
            key={group}
            tabIndex={-1}
            aria-label={`Go to ${group}`}
            title={group}
            onClick={() => list.current!.scrollTo(0, (list.current!.children[index] as HTMLElement).offsetTop)}
          >
            <Icon name={found.find((entry) => entry.group === group)!.look} />
          </button>
        ))}
      </div>
      <div ref={list} className="palette-entries" tabIndex={-1}>
        {groups.map((group) => (
          <div key={group} role="group" aria-label={group}>
            <h3>{group}</h3>
            {found
              .filter((entry) => entry.group === group)
              .map((entry, index) => (
                <button
                  key={index}
                  className="list-row choice"
                  tabIndex={-1}
                  aria-label={entry.name}
                  title={entry.description}
                  draggable
                  onDragStart={(event) => event.dataTransfer.setData(NODE_DATA, JSON.stringify(entry.template))}
                  onClick={() => choose(entry)}
                >
                  <ChoiceLabel choice={entry} />
                </button>
              ))}
          </div>
        ))}
        {found.length === 0 && <p>No node matches.</p>}
      </div>
    </section>
  )
})

export function Palette({ state: { trees, path, types, nodes } }: { state: State }): ReactNode {
  const entries = useMemo(
    () => paletteFor(trees[path!], Object.values(trees), types, nodes !== undefined),
    [trees, path, types, nodes],
  )
  return <Entries entries={useStable(entries, isEqual)} />
}
