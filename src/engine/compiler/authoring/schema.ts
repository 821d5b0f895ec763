import { SUBTREE } from '../../format/subtree.ts'
import { acceptsKey, isWritten } from '../read-params.ts'
import type { NodeDefinitions } from '../../program/definitions/definition.ts'
import { FORMAT_VERSION, KEY_SCOPES, KEY_TYPES } from '../../base/document.ts'
import { AXES } from '../../base/vectors.ts'
import type { BuiltInParam, BuiltInParams } from '../nodes/built-in.ts'
import { describeNodes, type NodeSummary } from './describe-nodes.ts'

type Schema = Record<string, unknown>

const TEXT = { type: 'string' }
const NUMBER = { type: 'number' }
const KEY = { $ref: '#/definitions/key' }

function vector(size: number): Schema {
  const axes = AXES.slice(0, size)
  const properties = Object.fromEntries(axes.map((axis) => [axis, NUMBER]))
  return {
    anyOf: [
      { type: 'array', items: NUMBER, minItems: size, maxItems: size },
      { type: 'object', properties, required: axes, additionalProperties: false },
    ],
  }
}

/** The forms that a param can take, besides a key. */
function literals(param: BuiltInParam): Schema[] {
  switch (param.type) {
    case 'number':
    case 'integer':
      return [{ type: param.type, minimum: param.min, maximum: param.max }, ...(param.or ? [{ enum: param.or }] : [])]
    case 'boolean':
      return [{ type: 'boolean' }]
    case 'enum':
      return [{ enum: param.values }]
    case 'vec2':
    case 'vec3':
      return [{ $ref: `#/definitions/${param.type}` }]
    case 'point':
      return [...literals({ type: 'vec2' }), ...literals({ type: 'vec3' })]
    case 'list':
      return [{ type: 'array', items: paramSchema(param.of) }]
    case 'record':
      return [paramsSchema(param.fields)]
    case 'expression':
    case 'scalar':
      return [TEXT, NUMBER, { type: 'boolean' }]
    case 'entity':
    case 'object':
      return []
    default:
      return [TEXT]
  }
}

function paramSchema(param: BuiltInParam): Schema {
  const takesKey = acceptsKey(param) || param.type === 'expression' || param.type === 'key'
  const forms = [...(isWritten(param) ? [] : literals(param)), ...(takesKey ? [KEY] : [])]
  return { description: param.description, default: 'default' in param ? param.default : undefined, anyOf: forms }
}

const requiredOf = (params: BuiltInParams): string[] =>
  Object.keys(params).filter((name) => !params[name].optional && !('default' in params[name]))

function paramsSchema(params: BuiltInParams, additionalProperties = false): Schema {
  const properties = Object.fromEntries(Object.entries(params).map(([name, param]) => [name, paramSchema(param)]))
  return { type: 'object', properties, required: requiredOf(params), additionalProperties }
}

function ruleFor({ type, isBuiltIn, children, params }: NodeSummary): Schema {
  const consequence = {
    properties: {
      params: paramsSchema(params, isBuiltIn && type === SUBTREE),
      children: { type: 'array', minItems: children.min, maxItems: children.max },
    },
    required: [...(requiredOf(params).length > 0 ? ['params'] : []), ...(children.min > 0 ? ['children'] : [])],
  }
  const properties = { type: { const: type }, ...(isBuiltIn && { own: { const: false } }) }
  // oxlint-disable-next-line unicorn/no-thenable -- "then" is JSON Schema's word
  return { if: { properties, required: ['type'] }, then: consequence }
}

/** A JSON Schema for tree files, for completion in an editor. Without `nodes`, it lets any other node type pass. */
export function treeSchema(nodes?: NodeDefinitions): Schema {
  const summaries = describeNodes(nodes)
  const types = summaries.map(({ type, description }) => ({ const: type, description }))
  const node = {
    type: 'object',
    required: ['id', 'type'],
    properties: {
      id: { ...TEXT, description: 'Unique in this file.' },
      type: { anyOf: nodes ? types : [...types, TEXT] },
      own: { type: 'boolean', description: "The type is one of the game's, although a built-in node has that name." },
      label: TEXT,
      params: { type: 'object' },
      children: { type: 'array', items: TEXT, description: 'Ids, in order of priority.' },
      position: { $ref: '#/definitions/vec2' },
    },
    allOf: summaries.map(ruleFor),
  }
  const declaration = {
    type: 'object',
    required: ['type'],
    properties: {
      type: { enum: KEY_TYPES },
      scope: { enum: KEY_SCOPES, default: 'agent' },
      values: {
        type: 'array',
        items: TEXT,
        minItems: 1,
        uniqueItems: true,
        description: 'The names that an enum can hold.',
      },
      default: {},
      description: TEXT,
      sync: { type: 'boolean', default: false, description: 'Whether replication sends it to clients.' },
    },
  }
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'hordetree tree file',
    // Visual Studio Code reads these two.
    allowComments: true,
    allowTrailingCommas: true,
    type: 'object',
    required: ['version', 'name', 'root', 'nodes'],
    properties: {
      version: { const: FORMAT_VERSION },
      name: TEXT,
      description: TEXT,
      root: { ...TEXT, description: 'The id of the top node.' },
      blackboard: { type: 'object', additionalProperties: declaration },
      nodes: { type: 'array', items: node },
    },
    definitions: {
      key: { type: 'object', properties: { key: TEXT }, required: ['key'], additionalProperties: false },
      vec2: vector(2),
      vec3: vector(3),
    },
  }
  // Drops the fields that are undefined.
  return JSON.parse(JSON.stringify(schema)) as Schema
}
