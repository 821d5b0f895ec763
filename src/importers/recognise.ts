import { isRecord } from '../engine/base/index.ts'
import { checkText, readJson } from '../engine/format/index.ts'
import { translateBehavior3 } from './behavior3/translate.ts'
import { translateBtcpp } from './btcpp/translate.ts'
import { refuse } from './findings.ts'
import type { SourceFile, Translate } from './job.ts'
import { translateMistreevous } from './mistreevous/translate.ts'

export interface Tool {
  name: string
  translate: Translate
}

const BTCPP: Tool = { name: 'BehaviorTree.CPP', translate: translateBtcpp }
const BEHAVIOR3: Tool = { name: 'behavior3', translate: translateBehavior3 }
const MISTREEVOUS: Tool = { name: 'Mistreevous', translate: translateMistreevous }

const BEHAVIOR3_FIELDS = ['nodes', 'trees', 'custom_nodes', 'category']
const UNKNOWN = 'The file holds no tree of Mistreevous, behavior3 or BehaviorTree.CPP.'

function firstCharacter(text: string): string | undefined {
  const blankOrComment = /\s+|\/\/.*|\/\*[^]*?\*\//y
  let end = 0
  while (blankOrComment.test(text)) end = blankOrComment.lastIndex
  return text[end]
}

function toolOfJson({ source, json }: SourceFile): Tool {
  const first: unknown = Array.isArray(json) ? json[0] : json
  const place = { source, at: 0 }
  if (!isRecord(first)) refuse(place, UNKNOWN)
  if (first.version === 1 && Array.isArray(first.nodes)) refuse(place, 'This is a hordetree file already.')
  if (Object.keys(first).some((field) => field.toLowerCase() === 'allnodedatalist'))
    refuse(place, 'This is a tree of version 0, which loads as it is. "hordetree migrate" rewrites it.')
  const fields = [first, first.data].filter(isRecord).flatMap((record) => Object.keys(record))
  if (BEHAVIOR3_FIELDS.some((field) => fields.includes(field))) return BEHAVIOR3
  if (isRecord(first.root) && typeof first.root.name === 'string') return BEHAVIOR3
  if (typeof first.data === 'string' && first.data.startsWith('{')) return BEHAVIOR3
  return typeof first.type === 'string' && ('child' in first || 'children' in first || first.type === 'root')
    ? MISTREEVOUS
    : refuse(place, UNKNOWN)
}

/** Goes by the text alone, since file names end in anything. */
export function recognise(text: string, fileName: string | undefined): { tool: Tool; file: SourceFile } {
  const source = checkText(text, fileName)
  const first = firstCharacter(source.text)
  if (first === '<') return { tool: BTCPP, file: { source } }
  if (first === '{' || first === '[') {
    const file = { source, json: readJson(text, fileName).value }
    return { tool: toolOfJson(file), file }
  }
  if (/"nodes"\s*:\s*\{/.test(source.text))
    refuse({ source, at: 0 }, 'This is not JSON. If it is a script around a behavior3 tree, import the JSON alone.')
  if (/<BehaviorTree[\s>]/.test(source.text) && !/^\s*root\b/im.test(source.text))
    refuse({ source, at: 0 }, 'This is not XML. If it is code around a BehaviorTree.CPP tree, import the XML alone.')
  if (!/\broot\b/i.test(source.text) || !source.text.includes('{')) refuse({ source, at: 0 }, UNKNOWN)
  return { tool: MISTREEVOUS, file: { source } }
}
