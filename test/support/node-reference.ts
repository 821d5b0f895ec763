import { describeNodes } from 'hordetree'
import { navigationLeaves, perceptionLeaves } from 'hordetree/navigation'
import { describeRange } from '../../src/engine/base/value-types.ts'
import { acceptsKey } from '../../src/engine/compiler/read-params.ts'

const code = (value) => `\`${JSON.stringify(value)}\``

function valueOf(param) {
  if (param.write) return `a ${param.type === 'point' ? 'vec2 or vec3' : param.type} key to write to`
  const literal = {
    number: () =>
      [
        ...(param.or ?? []).map(code),
        describeRange({
          ...param,
          max: param.max < 2 ** 31 - 1 ? param.max : undefined,
          whole: param.type === 'integer',
        }),
      ].join(', '),
    enum: () => param.values.map(code).join(', '),
    list: () => `a list, each ${valueOf(param.of)}`,
    expression: () => (param.result === 'any' ? 'an expression' : `a ${param.result} expression`),
  }[param.type === 'integer' ? 'number' : param.type]
  const plain = {
    boolean: 'true or false',
    string: 'text',
    key: "a key's name",
    call: 'a call',
    scalar: 'a value',
    entity: 'an entity key',
    point: 'a point of 2 or 3 numbers',
  }
  const text = literal?.() ?? plain[param.type] ?? `a ${param.type}`
  return acceptsKey(param) && param.type !== 'entity' ? `${text}, or a key` : text
}

function entry({ type, kind, description, children: { min, max }, params }) {
  const counts =
    kind !== 'composite' || min === 0 ? '' : ` Children: ${min} ${max === undefined ? 'or more' : `to ${max}`}.`
  const rows = Object.entries(params).map(([name, param]) => {
    const fallback = 'default' in param ? code(param.default) : param.optional ? 'none' : 'required'
    return `| \`${name}\` | ${valueOf(param)} | ${fallback} | ${param.description} |`
  })
  const table =
    rows.length > 0 ? `\n| Param | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n${rows.join('\n')}\n` : ''
  return `### ${type}\n\n${description}${counts}\n${table}`
}

/** The text of docs/nodes.md. */
export function nodeReference() {
  const builtIn = (...kinds) => describeNodes().filter(({ kind }) => kinds.includes(kind))
  const ready = (nodes) => describeNodes(nodes).filter(({ isBuiltIn }) => !isBuiltIn)
  const sections = {
    Composites: builtIn('composite'),
    Decorators: builtIn('decorator'),
    Leaves: builtIn('action', 'condition'),
    '`navigationLeaves` in `hordetree/navigation`': ready(navigationLeaves),
    '`perceptionLeaves` in `hordetree/navigation`': ready(perceptionLeaves),
  }
  return [
    '# Nodes\n',
    "Generated from the nodes' own descriptions by `npm run generate`. [Tick rules](tick-rules.md) has the exact rules.\n",
    ...Object.entries(sections).flatMap(([title, summaries]) => [`## ${title}\n`, ...summaries.map(entry)]),
  ].join('\n')
}
