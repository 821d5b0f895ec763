import { Fragment, useState, type ReactNode } from 'react'
import type { AgentReport } from '../../../debug/reports.ts'
import { messageOf, toVector } from '../../../engine/base/index.ts'
import { PickTool } from '../../view/inspector/fields/pick-tool.tsx'
import { FaultAlert } from './fault-alert.tsx'
import { useDebugging, useIsInPast, useWhole } from './hooks.ts'
import { KeyField } from './key-field.tsx'
import { valueText } from './wording.ts'

function Present({ agent, isGone }: { agent: AgentReport; isGone: boolean }): ReactNode {
  const { connection } = useDebugging()
  const isInPast = useIsInPast()
  const [fault, setFault] = useState<string>()
  async function set(name: string, read: () => unknown): Promise<boolean> {
    try {
      await connection.call('setKey', agent.entity, name, read())
      setFault(undefined)
      return true
    } catch (error) {
      setFault(messageOf(error))
      return false
    }
  }
  return (
    <section>
      <h3>{isGone ? 'Its last blackboard' : 'Blackboard'}</h3>
      {agent.keys.length === 0 && <p className="debug-hint">Its tree has no keys.</p>}
      <dl className="debug-values">
        {agent.keys.map((report) => (
          <Fragment key={report.name}>
            <dt title={`${report.name}: ${report.type}`}>
              {report.name} {report.scope !== 'agent' && <small>{report.scope}</small>}
            </dt>
            <dd>
              {isGone || report.type === 'object' ? (
                valueText(report.value)
              ) : (
                <KeyField report={report} onSet={(read) => set(report.name, read)} />
              )}
              {!isGone && (report.type === 'vec2' || report.type === 'vec3') && (
                <PickTool
                  subject={report.name}
                  type={report.type}
                  isRoute={false}
                  onPick={([parts]) => void set(report.name, () => toVector(parts))}
                />
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
      {isInPast && agent.keys.length > 0 && (
        <p className="debug-hint debug-aside">A key that you set here holds only if you continue from this tick.</p>
      )}
      <FaultAlert fault={fault} />
    </section>
  )
}

/** The agent's keys now, to edit, or as they were at the tick that the timeline shows. */
export function LiveBlackboard(): ReactNode {
  const { agent, isGone, ticks, scrubbed } = useWhole(useDebugging().watch.store)
  if (scrubbed === undefined) return agent && <Present key={agent.entity} agent={agent} isGone={isGone} />
  const { tick, blackboard } = ticks[scrubbed]
  const before = ticks[Math.max(0, scrubbed - 1)].blackboard
  return (
    <section>
      <h3>Blackboard after tick {tick}</h3>
      <dl className="debug-values">
        {Object.entries(blackboard).map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>
              {valueText(value)}
              {Object.hasOwn(before, name) && valueText(before[name]) !== valueText(value) && (
                <small className="debug-former"> was {valueText(before[name])}</small>
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
    </section>
  )
}
