import { isRecord, KEY_TYPES, type KeyType } from '../../../engine/base/index.ts'
import {
  KEY_TYPES_FOR,
  parseSyntax,
  referencedKey,
  SWITCHABLE,
  type BuiltInParam,
  type Syntax,
} from '../../../engine/compiler/index.ts'
import type { Document, DocumentNode, KeyDeclaration } from '../../../engine/index.ts'
import { keyOf } from '../edits/cases.ts'
import { builtInName, subtreeOf, typeOf, type NodeTypes } from '../node-types.ts'
import { fieldOf } from '../records.ts'
import { FIRST_VALUES, valueTypeOf } from './declarations.ts'

/** The types that can stand somewhere, the likeliest first, and the words that an enum there must have. */
interface Need {
  types: readonly KeyType[]
  values?: readonly string[]
}

const NUMBER: Need = { types: ['f32', 'f64', 'i32'] }
const TRUTH: Need = { types: ['bool', 'entity', 'string', 'object'] }
const ARITHMETIC = /^[-+*/%]$/

const needOfKey = (key: ReturnType<typeof valueTypeOf>): Need | undefined =>
  key && { types: NUMBER.types.includes(key.type) ? [key.type, ...NUMBER.types] : [key.type], values: key.values }

function needOfParam(param: BuiltInParam | undefined): Need | undefined {
  if (param?.type === 'expression') return { boolean: TRUTH, number: NUMBER, any: undefined }[param.result]
  const types = param && KEY_TYPES_FOR[param.type]
  return types && { types, values: param.type === 'enum' ? param.values : undefined }
}

function syntaxOf(value: unknown): Syntax | undefined {
  try {
    return parseSyntax(referencedKey(value) ?? String(value))
  } catch {
    // It is still being typed.
    return undefined
  }
}

/** Gathers what each use of one key asks of it. */
class Uses {
  readonly needs: Need[] = []

  constructor(
    private readonly name: string,
    private readonly document: Document,
    private readonly documents: readonly Document[],
    private readonly types: NodeTypes,
  ) {}

  inNode(node: DocumentNode): void {
    const { params = {} } = node
    const type = builtInName(this.types, node)
    const isSubject = (referencedKey(params.key) ?? params.key) === this.name
    if (type === 'set' && isSubject) this.note(this.like(syntaxOf(params.value)))
    else if (type === 'set') this.inSyntax(syntaxOf(params.value), needOfKey(keyOf(node, this.document)))
    else if (type === 'switch' && isSubject) this.inCases(Array.isArray(params.cases) ? params.cases : [])
    const inner = this.documents.find(({ name }) => name === subtreeOf(this.types, node))?.blackboard
    for (const [param, value] of Object.entries(params)) {
      if (inner && referencedKey(value) === this.name) this.note(needOfKey(valueTypeOf(fieldOf(inner, param))))
      this.inValue(value, fieldOf(typeOf(this.types, node)?.params, param))
    }
  }

  private note(need: Need | undefined): void {
    if (need) this.needs.push(need)
  }

  private inCases(cases: readonly unknown[]): void {
    this.note({ types: SWITCHABLE })
    for (const each of cases) {
      if (typeof each !== 'string') this.note({ types: [typeof each === 'boolean' ? 'bool' : 'i32'] })
      else if (each !== '') this.note({ types: ['enum', 'string'], values: [each] })
    }
  }

  private inValue(value: unknown, param: BuiltInParam | undefined): void {
    if (param?.type === 'list' && Array.isArray(value)) for (const item of value) this.inValue(item, param.of)
    else if (param?.type === 'record' && isRecord(value))
      for (const [field, inner] of Object.entries(value)) this.inValue(inner, fieldOf(param.fields, field))
    else if (param?.type === 'expression' || param?.type === 'call') this.inSyntax(syntaxOf(value), needOfParam(param))
    else if (referencedKey(value) === this.name) this.note(needOfParam(param))
  }

  private inSyntax(syntax: Syntax | undefined, need: Need | undefined): void {
    switch (syntax?.type) {
      case 'Identifier':
        return syntax.name === this.name ? this.note(need) : undefined
      case 'UnaryExpression':
        return this.inSyntax(syntax.argument, syntax.operator === '!' ? TRUTH : NUMBER)
      case 'MemberExpression':
        return this.inSyntax(syntax.object, { types: syntax.property === 'z' ? ['vec3'] : ['vec3', 'vec2'] })
      case 'BinaryExpression': {
        const { operator, left, right } = syntax
        const needBeside = (other: Syntax): Need | undefined =>
          /^[=!]=/.test(operator) ? this.like(other) : /^[&|]/.test(operator) ? TRUTH : NUMBER
        this.inSyntax(left, needBeside(right))
        return this.inSyntax(right, needBeside(left))
      }
      case 'CallExpression':
        return this.inCall(syntax.callee.type === 'Identifier' ? syntax.callee.name : '', syntax.arguments)
      default:
    }
  }

  private inCall(callee: string, args: readonly Syntax[]): void {
    const own = this.types.get(callee)
    for (const [index, arg] of args.entries()) {
      if (own && !own.isBuiltIn) this.inSyntax(arg, needOfParam(Object.values(own.params)[index]))
      else if (callee === 'distance') this.inSyntax(arg, this.like(args[1 - index]) ?? { types: ['vec3', 'vec2'] })
      else this.inSyntax(arg, ['min', 'max', 'abs', 'clamp'].includes(callee) ? NUMBER : undefined)
    }
  }

  /** What a key must be to hold this, or to be compared with it. */
  private like(syntax: Syntax | undefined): Need | undefined {
    switch (syntax?.type) {
      case 'Literal': {
        const { value } = syntax
        if (typeof value === 'string')
          return value ? { types: ['enum', 'string'], values: [value] } : { types: ['string'] }
        return typeof value === 'number' ? NUMBER : { types: value === null ? ['entity', 'object'] : ['bool'] }
      }
      case 'Identifier':
        return needOfKey(valueTypeOf(fieldOf(this.document.blackboard, syntax.name)))
      case 'UnaryExpression':
      case 'BinaryExpression':
        return ARITHMETIC.test(syntax.operator) ? NUMBER : { types: ['bool'] }
      case 'MemberExpression':
        return NUMBER
      case 'CallExpression': {
        const callee = syntax.callee.type === 'Identifier' ? syntax.callee.name : ''
        return callee === 'event' || this.types.get(callee)?.kind === 'condition' ? { types: ['bool'] } : NUMBER
      }
      default:
        return undefined
    }
  }
}

/** The declaration, of one of the `allowed` types, that suits the uses which a tree makes of a new key. */
export function inferKey(
  name: string,
  document: Document,
  documents: readonly Document[],
  types: NodeTypes,
  allowed: readonly KeyType[] = KEY_TYPES,
): KeyDeclaration {
  const uses = new Uses(name, document, documents, types)
  for (const node of document.nodes) uses.inNode(node)
  // Where uses disagree, the earlier one wins.
  const [type] = uses.needs.reduce((left, need, index) => {
    const common =
      index === 0 ? need.types.filter((each) => left.includes(each)) : left.filter((each) => need.types.includes(each))
    return common.length > 0 ? common : left
  }, allowed)
  if (type !== 'enum') return { type }
  const values = [...new Set(uses.needs.flatMap((need) => need.values ?? []))]
  // A key starts as its first value, so with only one, every comparison would hold from the start.
  if (values.length === 1 && values[0] !== 'none') values.unshift('none')
  return { type, values: values.length > 0 ? values : FIRST_VALUES }
}
