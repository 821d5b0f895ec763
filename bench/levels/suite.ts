import { fork } from 'node:child_process'
import { ask } from '../processes.ts'
import type { Report, Settings, Suite } from '../suite.ts'
import type { Part } from './part-process.ts'

/** In a process of its own, so that no other's heap weighs on it. */
async function run(part: Part, settings: Settings): Promise<Report> {
  const child = fork(new URL('part-process.js', import.meta.url), { serialization: 'advanced' })
  try {
    return await ask<Report>(child, { part, settings }, part)
  } finally {
    child.kill()
  }
}

export const levels: Suite = async (settings) => {
  const { table, targets } = await run('builds', settings)
  const moreTables: Report['moreTables'] = {}
  for (const part of ['trips', 'searches', 'frames'] as const) {
    const report = await run(part, settings)
    moreTables[part] = report.table
    targets.push(...report.targets)
  }
  return { table, moreTables, targets }
}
