import { ENTITY_COLUMN, Flag, FLAGS_COLUMN, GROUP_COLUMN, STATUS_COLUMN } from '../program/columns.ts'
import { StepOp } from '../program/flow.ts'
import { ROOT_LANE, type Tables } from '../program/tables.ts'
import { RUNNING } from '../status.ts'
import { js, type Code } from './code.ts'
import { LaneEmitter } from './emit-lane.ts'
import { Module } from './module.ts'

/** The body of a function that takes `pool` and `support` and returns a `Runner`. It depends on the tables alone. */
export function generate(tables: Tables): Code {
  const module = new Module(tables)
  const emitter = new LaneEmitter(module)
  const { lanes, steps } = tables
  const children = Array.from(
    lanes.owner,
    (owner, lane) =>
      steps.op[owner] === StepOp.Call &&
      js`case ${lane}: return ${emitter.asFunction(lane)}(slotCursor.index, entityCursor.index, 0);`,
  )
  const usesGroups = tables.columns.some(({ scope }) => scope === 'group')
  const runner = js`{
    tickAgents(first, end) {
      for (let slot = first; slot < end; slot++) {
        const flags = ${module.row(FLAGS_COLUMN)};
        if (flags & ${Flag.Idle}) continue;
        const eid = ${module.row(ENTITY_COLUMN)};
        slotCursor.index = slot;
        entityCursor.index = eid;
        ${usesGroups && js`groupCursor.index = ${module.row(GROUP_COLUMN)};`}
        let status, answer;
        ${emitter.inPlace(ROOT_LANE)}
        ${module.row(STATUS_COLUMN)} = status;
        if (flags !== 0 && status !== ${RUNNING}) pool.finish();
      }
    },
    tickLane(lane) {
      switch (lane) {\n${children.filter(Boolean)}\n}
    },
  }`
  return js`'use strict';
    const { haltInPass, takeOver, preempt, refuseStatus, refuseAnswer, PASS_ENDED } = support;
    const { pass, dice, slot: slotCursor, entity: entityCursor, group: groupCursor } = pool;
    const { world, clock, generations } = pool.environment;
    const leave = () => { throw PASS_ENDED; };
    ${module.code}
    return ${runner};`
}
