import { expect, test } from 'vitest'
import { runBuilt } from '../support/commands.ts'

test("koota's entities are halted as they are destroyed, and a reused id starts afresh", () => {
  expect(runBuilt('examples/other-ecs.js')).toEqual({
    status: 0,
    stdout: 'The first drops 1 ore\nThe second delivers 3 ore\nThe third delivers 3 ore\n',
    stderr: '',
  })
})
