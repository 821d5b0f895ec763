import { Fragment, type ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { FlippingGroup, StuckGroup } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { useAnswer, useDebugging, useWhole } from './hooks.ts'
import { AgentLinks, NodeLink } from './links.tsx'
import { countText, nameOf, rateText, secondsText, valueText } from './wording.ts'

/** Comparing blackboards costs the game more than any other question. */
const COMPARE_REST_MS = 2000

interface ThresholdProps {
  setting: 'stuckSeconds' | 'flipsPerSecond'
  before: string
  after: string
}

function Threshold({ setting, before, after }: ThresholdProps): ReactNode {
  const { settings } = useDebugging()
  return (
    <label className="debug-threshold">
      {before}
      <input
        type="number"
        min={0.1}
        step="any"
        required
        defaultValue={settings.state[setting]}
        onChange={({ target }) => target.validity.valid && settings.set({ [setting]: target.valueAsNumber })}
      />
      {after}
    </label>
  )
}

function InCommon({ group: { tree, node } }: { group: StuckGroup }): ReactNode {
  const { stuckSeconds } = useWhole(useDebugging().settings)
  const { value } = useAnswer(
    [tree, node, stuckSeconds],
    (game) => game.call('inCommon', { tree, node }, stuckSeconds),
    COMPARE_REST_MS,
  )
  return value?.map(({ key, value: common, shareOfOthers }) => (
    <p key={key} className="debug-clue" title="From samples of up to 200 agents">
      They have <code>{`${key} = ${valueText(common)}`}</code>. Of the others, {Math.round(shareOfOthers * 100)}% do.
    </p>
  ))
}

export function StuckList({ focus, groups }: { focus: Focus; groups: readonly StuckGroup[] | undefined }): ReactNode {
  const { settings } = useDebugging()
  const { lasting } = useWhole(settings)
  const isLasting = (group: StuckGroup): boolean => lasting.includes(nameOfRef(group))
  const hidden = groups?.filter(isLasting) ?? []
  return (
    <>
      <Threshold setting="stuckSeconds" before="In one action for over" after="seconds" />
      {groups?.length === 0 && <p className="debug-hint">None, of the time since the editor was attached.</p>}
      <ul className="debug-cards" aria-label="Stuck agents">
        {groups
          ?.filter((group) => !isLasting(group))
          .map((group) => (
            <li key={nameOfRef(group)}>
              <header>
                <span>
                  <b>{countText(group.total)}</b> in <NodeLink focus={focus} node={group} />
                </span>
                <button
                  className="debug-quiet"
                  title="This action is meant to last"
                  onClick={() => settings.set({ lasting: [...lasting, nameOfRef(group)] })}
                >
                  Ignore
                </button>
              </header>
              <InCommon group={group} />
              <AgentLinks list={group} at={group} detailOf={({ seconds }) => secondsText(seconds)} />
            </li>
          ))}
      </ul>
      {hidden.length > 0 && (
        <p className="debug-hint">
          Ignored: {hidden.map((group) => nameOf(focus, group)).join(', ')}.{' '}
          <button className="debug-link" onClick={() => settings.set({ lasting: [] })}>
            Show
          </button>
        </p>
      )}
    </>
  )
}

export function FlippingList(props: { focus: Focus; groups: readonly FlippingGroup[] | undefined }): ReactNode {
  return (
    <>
      <Threshold setting="flipsPerSecond" before="Changing branch over" after="times a second" />
      {props.groups?.length === 0 && <p className="debug-hint">None.</p>}
      <ul className="debug-cards" aria-label="Flipping agents">
        {props.groups?.map((group) => (
          <li key={group.between.map(nameOfRef).join()}>
            <p>
              <b>{countText(group.total)}</b> between{' '}
              {group.between.map((node, index) => (
                <Fragment key={nameOfRef(node)}>
                  {index > 0 && ' and '}
                  <NodeLink focus={props.focus} node={node} />
                </Fragment>
              ))}
            </p>
            <AgentLinks list={group} at={group.between[0]} detailOf={(row) => `${rateText(row.flipsPerSecond)}/s`} />
          </li>
        ))}
      </ul>
    </>
  )
}
