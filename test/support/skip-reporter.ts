// Ends a run by saying which tests were skipped, and how to run them.
import { readFileSync } from 'node:fs'
import { NEEDED_PROGRAMS } from './needed-programs.ts'

const testsIn = (count) => `${count} ${count === 1 ? 'test' : 'tests'}`

function paragraphFor(missing, files) {
  const total = files.reduce((sum, { count }) => sum + count, 0)
  const reason =
    missing.length > 0 ? `for lack of ${missing.map(({ name }) => name).join(' or ')}` : 'as not applicable here'
  return [
    `Skipped ${testsIn(total)} ${reason}:`,
    ...files.map(({ name, count }) => `  ${name} (${count})`).sort(),
  ].join('\n')
}

export default class SkipReporter {
  onInit(vitest) {
    this.vitest = vitest
  }

  onTestRunEnd(modules) {
    // All that -t leaves out counts as skipped too.
    if (this.vitest.config.testNamePattern) return
    const files = modules.flatMap(({ moduleId, relativeModuleId: name, children }) => {
      // Not those that a failed hook kept from running.
      const count = [...children.allTests()].filter(({ options }) => options.mode === 'skip').length
      if (count === 0) return []
      const source = readFileSync(moduleId, 'utf8')
      return { name, count, missing: NEEDED_PROGRAMS.filter(({ path, flag }) => !path && source.includes(flag)) }
    })
    if (files.length === 0) return

    const reasonOf = ({ missing }) => missing.map(({ name }) => name).join()
    const paragraphs = [...new Set(files.map(reasonOf) as string[])].sort().map((reason) => {
      const alike = files.filter((file) => reasonOf(file) === reason)
      return paragraphFor(alike[0].missing, alike)
    })
    const wanted = NEEDED_PROGRAMS.filter((program) => files.some(({ missing }) => missing.includes(program)))
    const remedies = wanted.map(({ remedy }) => `  ${remedy}`)
    if (wanted.length > 0)
      paragraphs.push(['To run them, do this and then run npm test again:', ...remedies].join('\n'))
    this.vitest.logger.log(paragraphs.join('\n\n'))
  }
}
