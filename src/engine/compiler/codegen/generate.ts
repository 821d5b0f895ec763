import { ENTITY_COLUMN, Flag, FLAGS_COLUMN, GROUP_COLUMN, STATUS_COLUMN } from '../../program/columns.ts'
import { runsLanesApart } from '../../program/flow.ts'
import { ROOT_LANE, type Tables } from '../../program/tables.ts'
import { FAILURE, RUNNING, SUCCESS, type Outcome } from '../../base/status.ts'
import { js, type Code } from './code.ts'
import { LaneEmitter } from './emit-lane.ts'
import { Module } from './module.ts'
import { ProbeSite, type Probe } from './probe.ts'

/** The body of a function that takes `pool` and `support` and returns a `Runner`. It depends on the tables alone. */
export const generate = (tables: Tables, probe?: Probe): Code => emitFactory(new Module(tables, probe, false))

/** The same for a build, whose code cannot be evaluated again when the columns grow. `builtBackend` runs it. */
export const generateAheadOfTime = (tables: Tables): Code => emitFactory(new Module(tables, undefined, true))

function emitFactory(module: Module): Code {
  const { tables } = module
  const emitter = new LaneEmitter(module)
  const { lanes, steps } = tables
  const children = Array.from(
    lanes.owner,
    (owner, lane) =>
      runsLanesApart(steps.op[owner]) &&
      js`case ${lane}: {
        const status = ${emitter.asFunction(lane)}(slotCursor.index, entityCursor.index, 0);
        ${module.probeAt(ProbeSite.Return, owner)}
        return status;
      }`,
  )
  const usesGroups = tables.columns.some(({ scope }) => scope === 'group')
  const status = module.row(STATUS_COLUMN)
  const next = js`${module.probeAt(ProbeSite.End)} continue agents;`
  const end = (outcome: Outcome): Code => js`${status} = ${outcome}; if (flags !== 0) pool.finish(); ${next}`
  const pass = js`const flags = ${module.row(FLAGS_COLUMN)};
    if (flags & ${Flag.Idle}) continue;
    const eid = ${module.row(ENTITY_COLUMN)};
    slotCursor.index = slot;
    entityCursor.index = eid;
    ${usesGroups && js`groupCursor.index = ${module.row(GROUP_COLUMN)};`}
    let status, answer;
    ${emitter.inPlace(ROOT_LANE, {
      succeed: end(SUCCESS),
      fail: end(FAILURE),
      keepRunning: js`${status} = ${RUNNING}; ${next}`,
    })}`
  // The pass is written twice, since V8 would not inline it. A loop that a world never uses is never compiled.
  const runner = js`{
    tickAgents(first, end) {
      agents: for (let slot = first | 0, stop = end | 0; slot < stop; slot++) {\n${pass}\n}
    },
    tickBatch(first, end) {
      agents: for (let index = first | 0, stop = end | 0; index < stop; index++) {
        const slot = batchSlots[index];
        clock.dt = batchDts[index];
        ${pass}
      }
    },
    tickLane(lane) {
      switch (lane) {\n${children.filter(Boolean)}\n}
    },
  }`
  return js`'use strict';
    const { haltInPass, refuseStatus, refuseAnswer, PASS_ENDED, probe } = support;
    const { pass, dice, slot: slotCursor, entity: entityCursor, group: groupCursor } = pool;
    const { world, clock, generations, batch: { slots: batchSlots, dts: batchDts } } = pool.environment;
    const leave = () => { throw PASS_ENDED; };
    ${module.code}
    return ${runner};`
}
