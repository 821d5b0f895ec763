import type { NodeKind } from '../../engine/program/index.ts'
import { isRecord } from '../../engine/base/index.ts'
import type { OwnNode } from './own-node.ts'

const ARGUMENTS = '_world, _eid, _params'

export interface StubBody {
  imports: string[]
  lines: string[]
}

/** Each lets its tree run from the start, and says what it does in place of the real thing. */
const BODIES: Record<NodeKind, StubBody> = {
  action: { imports: ['SUCCESS'], lines: ['// To write: it only succeeds.', `tick: (${ARGUMENTS}) => SUCCESS,`] },
  condition: { imports: [], lines: ['// To write: it is always true.', `test: (${ARGUMENTS}) => true,`] },
  service: { imports: [], lines: ['// To write: it does nothing.', `run(${ARGUMENTS}) {},`] },
  decorator: {
    imports: [],
    lines: ['// To write: it only runs its child.', `tick: (${ARGUMENTS}, ctx) => ctx.tickChild(0),`],
  },
  composite: {
    imports: ['SUCCESS'],
    lines: [
      '// To write: it runs its children as a sequence.',
      "state: { next: 'child' },",
      `start(${ARGUMENTS}, { state }) {`,
      '  state.next = 0',
      '},',
      `tick(${ARGUMENTS}, ctx) {`,
      '  for (; ctx.state.next < ctx.childCount; ctx.state.next++) {',
      '    const status = ctx.tickChild(ctx.state.next)',
      '    if (status !== SUCCESS) return status',
      '  }',
      '  return SUCCESS',
      '},',
    ],
  },
}

const bodyOf = (node: OwnNode): StubBody => node.stub ?? BODIES[node.kind]

// All text from the files goes through JSON.stringify, and none into a comment, so none can become code.
function fieldName(name: string): string {
  if (name === '__proto__') return '["__proto__"]'
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name)
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (!isRecord(value)) return JSON.stringify(value)
  return `{ ${Object.entries(value)
    .map(([name, inner]) => `${fieldName(name)}: ${literal(inner)}`)
    .join(', ')} }`
}

const block = (head: string, lines: readonly string[], tail: string): string[] => [
  head,
  ...lines.map((line) => `  ${line}`),
  tail,
]

function stubOf(node: OwnNode): string[] {
  const params = Object.entries(node.declaredParams()).map(([name, param]) => `${fieldName(name)}: ${literal(param)},`)
  const fields = [
    ...(node.description ? [`description: ${literal(node.description)},`] : []),
    ...(params.length > 0 ? block('params: {', params, '},') : []),
    ...bodyOf(node).lines,
  ]
  return block(`${fieldName(node.name)}: ${node.kind}({`, fields, '}),')
}

/** A module that exports `nodes`. Its types are all inferred, so it is JavaScript as well as TypeScript. */
export function writeStubs(nodes: readonly OwnNode[]): string {
  if (nodes.length === 0) return 'export const nodes = {}\n'
  const imports = new Set(nodes.flatMap((node) => [node.kind, ...bodyOf(node).imports]))
  const names = [...imports].sort((a, b) => a.localeCompare(b, 'en'))
  const body = block('export const nodes = {', nodes.flatMap(stubOf), '}')
  return [`import { ${names.join(', ')} } from 'hordetree'`, '', ...body, ''].join('\n')
}
