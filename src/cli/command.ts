import { parseArgs, type ParseArgsConfig } from 'node:util'

/** The command was called wrongly. */
export class UsageError extends Error {}

export function numberOption(
  name: string,
  given: string | undefined,
  fallback: number,
  expected: string,
  fits: (value: number) => boolean,
): number {
  if (given === undefined) return fallback
  if (given.trim() !== '' && fits(Number(given))) return Number(given)
  throw new UsageError(`--${name} must be ${expected}, not ${JSON.stringify(given)}.`)
}

export const countOption = (name: string, given: string | undefined, fallback: number, most = 1_000_000): number =>
  numberOption(
    name,
    given,
    fallback,
    `a whole number from 1 to ${most}`,
    (value) => Number.isInteger(value) && value >= 1 && value <= most,
  )

export const seedOption = (given: string | undefined, fallback: number): number =>
  numberOption('seed', given, fallback, 'a whole number', Number.isSafeInteger)

const isParseError = (error: unknown): error is Error =>
  error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS')

/** Runs a command with its parsed arguments. Answers `--help`, and a wrong call with exit code 2. */
export async function runCommand<const Options extends ParseArgsConfig['options']>(
  { usage, args = process.argv.slice(2), takesFiles = false }: { usage: string; args?: string[]; takesFiles?: boolean },
  options: Options,
  run: (parsed: ReturnType<typeof parseArgs<{ options: Options; allowPositionals: boolean }>>) => void | Promise<void>,
): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return console.log(usage)
  try {
    await run(parseArgs({ args, options, allowPositionals: takesFiles }))
  } catch (error) {
    if (!(error instanceof UsageError || isParseError(error))) throw error
    console.error(`${error.message}\n\n${usage}`)
    process.exitCode = 2
  }
}
