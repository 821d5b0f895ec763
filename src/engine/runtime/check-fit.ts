import type { NodeDefinition } from '../program/definitions/definition.ts'
import { TreeError, type Problem } from '../base/problem.ts'
import { quote } from '../base/wording.ts'
import { isProgram, PROGRAM_VERSION, type ProgramData } from '../program/program.ts'
import { signatureOf, type Signature } from '../program/signature.ts'

const REBUILD = 'Build the program again.'

export function checkVersion(program: unknown): asserts program is ProgramData {
  if (!isProgram(program))
    throw new TypeError(
      `linkTree takes a program, from a "?program" import or "hordetree compile", not ${quote(program)}. A document goes to compileTree.`,
    )
  if (program.programVersion === PROGRAM_VERSION) return
  const message = `The program is of version ${quote(program.programVersion)}, but this hordetree runs version ${PROGRAM_VERSION}. ${REBUILD}`
  throw new TreeError([{ severity: 'error', message, tree: program.name }])
}

/** A problem of the program, at one of its nodes if that is known. */
export function problemAt({ name, info, places }: ProgramData, node: number, message: string): Problem {
  const [file, line, column] = places?.[node] ?? []
  return { severity: 'error', message, file, line, column, tree: info[node]?.tree ?? name, node: info[node]?.id }
}

/** Throws unless compiling with these nodes would have given the same program. */
export function checkNodes(program: ProgramData, nodes: ReadonlyMap<string, NodeDefinition<never>>): void {
  const problems: Problem[] = []
  for (const [name, built] of program.signatures) {
    const signature = nodes.has(name) && signatureOf(nodes.get(name)!)
    const part =
      signature && (Object.keys(built) as (keyof Signature)[]).find((each) => built[each] !== signature[each])
    if (part === undefined) continue
    const message = part
      ? `${quote(name)} differs in its ${part} from the node that the program was built with. ${REBUILD}`
      : `The program calls ${quote(name)}, which is not in "nodes".`
    problems.push(problemAt(program, program.calls.find(({ type, engine }) => type === name && !engine)!.node, message))
  }
  const builtIns = new Set(program.builtIns)
  for (const [name, { formerNames }] of nodes) {
    for (const hidden of [name, ...formerNames].filter((each) => builtIns.has(each))) {
      const message = `The program uses the built-in ${quote(hidden)}, which the game's ${quote(name)} now hides. ${REBUILD}`
      problems.push(
        problemAt(
          program,
          program.info.findIndex(({ type }) => type === hidden),
          message,
        ),
      )
    }
  }
  if (problems.length > 0) throw new TreeError(problems)
}
