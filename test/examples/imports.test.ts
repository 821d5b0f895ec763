import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'

const read = (file) => readFileSync(ROOT + file, 'utf8')
const entries = Object.keys(JSON.parse(read('package.json')).exports).map((entry) => posix.join('hordetree', entry))

const imports = readdirSync(`${ROOT}examples`, { recursive: true })
  .map((name) => `examples/${name.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.ts') && !file.includes('/node_modules/'))
  .flatMap((file) =>
    Array.from(read(file).matchAll(/(?:\bfrom |\bimport[ (]|\.glob(?:<\w+>)?\()'([^']+)'/g), ([, name]) => ({
      file,
      target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
      isFile: name.startsWith('.'),
    })),
  )

test('the examples import only public entries of the library', () => {
  const named = imports.filter(({ target }) => target.startsWith('hordetree'))
  expect(named.length).toBeGreaterThan(20)
  expect(named.filter(({ target }) => !entries.includes(target))).toEqual([])
})

test('each keeps to its own files', () => {
  const homeOf = (file) => `${posix.dirname(file).split('/').slice(0, 2).join('/')}/`
  expect(imports.filter(({ file, target, isFile }) => isFile && !target.startsWith(homeOf(file)))).toEqual([])
})
