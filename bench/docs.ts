import { readFileSync, writeFileSync } from 'node:fs'
import { format, resolveConfig } from 'prettier'
import { runCommand, UsageError } from '../src/cli/command.ts'
import { barChart, type Panel } from './chart.ts'
import { FIGURES } from './figures.ts'
import { tableCells } from './format.ts'
import type { Run } from './suite.ts'

const PAGE = 'docs/performance.md'
const CHART = 'docs/performance.svg'

const USAGE = `Usage: npm run bench:docs -- FILE

Rewrites the figures in ${PAGE}, and ${CHART}, from the output of npm run --silent bench -- --json.
It fills each pair of marks, <!-- bench NAME --> and <!-- end -->. NAME is "machine", "figures" or a suite.
The figures of suites that are not in the file stay as they are.`

const markdown = ([header, ...rows]: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')

/** `block` holds the rows as they stand, for the suites that were not run. */
function figureRow({ suites }: Run, [measure, suite, read]: (typeof FIGURES)[number], block: string): string[] {
  const standing = block.split('\n').find((line) => line.split('|')[1]?.trim() === measure)
  const figure = Object.hasOwn(suites, suite) ? read(suites[suite]) : standing?.split('|')[2].trim()
  if (figure === undefined) throw new UsageError(`The file has no figure for "${measure}". Run the suite "${suite}".`)
  return [measure, figure, `\`${suite}\``]
}

function blockOf(run: Run, name: string, block: string): string {
  if (name === 'machine') return `Measured with ${run.machine}.`
  if (name === 'figures')
    return markdown([['Measure', 'Figure', 'Suite'], ...FIGURES.map((each) => figureRow(run, each, block))])
  return Object.hasOwn(run.suites, name) ? markdown(tableCells(run.suites[name].table)) : block.trim()
}

const panelOf = ({ title, table }: Run['suites'][string]): Panel => ({
  title,
  bars: Object.entries(table).map(([name, row]) => {
    const isOurs = name === 'generated' || name === 'interpreter'
    return { name: isOurs ? `hordetree, ${name}` : name, value: row['ns for each agent'] as number, isOurs }
  }),
})

await runCommand({ usage: USAGE, takesFiles: true }, {}, async ({ positionals }) => {
  if (positionals.length !== 1) throw new UsageError('Name one file.')
  const run = JSON.parse(readFileSync(positionals[0], 'utf8')) as Run
  const page = readFileSync(PAGE, 'utf8').replace(
    /(<!-- bench (\S+) -->)([^]*?)(<!-- end -->)/g,
    (_, opening: string, name: string, block: string, closing: string) =>
      [opening, blockOf(run, name, block), closing].join('\n\n'),
  )
  const { small, large } = run.suites
  if (small && large)
    writeFileSync(CHART, barChart('Nanoseconds to tick one agent (shorter is better)', [small, large].map(panelOf)))
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }))
})
