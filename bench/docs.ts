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
It fills each pair of marks, <!-- bench NAME --> and <!-- end -->. NAME is "machine", "figures" or a suite.`

const markdown = ([header, ...rows]: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')

function suiteIn({ suites }: Run, name: string): Run['suites'][string] {
  if (Object.hasOwn(suites, name)) return suites[name]
  throw new UsageError(
    `The file has no suite ${JSON.stringify(name)}. The page takes all its figures from one full run.`,
  )
}

function figureRow(run: Run, [measure, suite, read]: (typeof FIGURES)[number]): string[] {
  const figure = read(suiteIn(run, suite))
  if (figure === undefined) throw new UsageError(`The suite ${JSON.stringify(suite)} has no figure for "${measure}".`)
  return [measure, figure, `\`${suite}\``]
}

function blockOf(run: Run, name: string): string {
  if (name === 'machine') return `Measured with ${run.machine}.`
  if (name === 'figures')
    return markdown([['Measure', 'Figure', 'Suite'], ...FIGURES.map((each) => figureRow(run, each))])
  return markdown(tableCells(suiteIn(run, name).table))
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
    /(<!-- bench (\S+) -->)[^]*?(<!-- end -->)/g,
    (_, opening: string, name: string, closing: string) => [opening, blockOf(run, name), closing].join('\n\n'),
  )
  const panels = ['small', 'large'].map((name) => panelOf(suiteIn(run, name)))
  writeFileSync(CHART, barChart('Nanoseconds to tick one agent (shorter is better)', panels))
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }))
})
