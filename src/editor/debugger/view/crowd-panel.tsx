import type { ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { Focus } from '../../view/extension.ts'
import { CrowdNodes } from './crowd-nodes.tsx'
import { FlippingList, StuckList } from './crowd-suspects.tsx'
import { useAnswer, useDebugging, usePart, useWhole } from './hooks.ts'
import { countText } from './wording.ts'

const MOST_IN_A_GROUP = 6

const totalOf = (groups: readonly { total: number }[] = []): number => groups.reduce((sum, { total }) => sum + total, 0)

function Populations(focus: Focus): ReactNode {
  const trees = usePart(useDebugging().store, (state) => state.trees)
  return (
    <p className="debug-populations">
      {trees.map(({ name, agents, awake }, index) => (
        <span key={index}>
          <button className="debug-link" onClick={() => focus.reveal(name)}>
            {name}
          </button>{' '}
          {countText(agents)} ({countText(awake)} awake)
        </span>
      ))}
    </p>
  )
}

export function CrowdPanel(focus: Focus): ReactNode {
  const { settings } = useDebugging()
  const { view, stuckSeconds, flipsPerSecond, lasting } = useWhole(settings)
  const stuck = useAnswer(stuckSeconds, (game) => game.call('stuck', stuckSeconds, MOST_IN_A_GROUP))
  const flipping = useAnswer(flipsPerSecond, (game) => game.call('flipping', flipsPerSecond, MOST_IN_A_GROUP))
  const fault = stuck.fault ?? flipping.fault
  const totals = {
    Nodes: 0,
    Stuck: totalOf(stuck.value?.filter((group) => !lasting.includes(nameOfRef(group)))),
    Flipping: totalOf(flipping.value),
  }
  return (
    <>
      <Populations {...focus} />
      <div className="debug-views">
        {(['Nodes', 'Stuck', 'Flipping'] as const).map((name) => (
          <button key={name} aria-pressed={name === view} onClick={() => settings.set({ view: name })}>
            {name} {totals[name] > 0 && <b>{countText(totals[name])}</b>}
          </button>
        ))}
      </div>
      {fault && <p className="debug-fault">{fault}</p>}
      {view === 'Nodes' && <CrowdNodes {...focus} />}
      {view === 'Stuck' && <StuckList focus={focus} groups={stuck.value} />}
      {view === 'Flipping' && <FlippingList focus={focus} groups={flipping.value} />}
    </>
  )
}
