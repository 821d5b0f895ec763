import { isRecord, TreeError } from '../../engine/base/index.ts'
import { readJson } from '../../engine/format/index.ts'
import { refuse } from '../findings.ts'
import { Field } from '../field.ts'

/** What the files hold, whichever of the editor's exports they are. */
export interface Contents {
  trees: Field[]
  /** The entries of `custom_nodes`. */
  declarations: Field[]
  /** The ids of the trees that were open in the editor. */
  selected: string[]
}

/** Some `.b3` files hold their project as text. */
function unpack(data: Field): Field {
  if (typeof data.value !== 'string') return data
  try {
    return new Field(readJson(data.value, undefined).value, data.source, data.at)
  } catch (error) {
    if (!(error instanceof TreeError)) throw error
    return refuse(data, `The project in "data" is broken. ${error.problems[0].message}`)
  }
}

export function gather(files: readonly Field[]): Contents {
  const contents: Contents = { trees: [], declarations: [], selected: [] }

  function visit(part: Field): void {
    if (Array.isArray(part.value)) return part.members().forEach(visit)
    if (!isRecord(part.value)) part.refuse('a tree, a project or a node')
    const has = (name: string): boolean => part.get(name).value !== undefined
    if (has('nodes') || has('root')) contents.trees.push(part)
    else if (has('trees')) for (const tree of part.get('trees').members()) visit(tree)
    else if (has('data')) visit(unpack(part.get('data')))
    else if (has('category')) contents.declarations.push(part)
    for (const declaration of part.get('custom_nodes').members()) contents.declarations.push(declaration)
    if (has('selectedTree')) contents.selected.push(part.get('selectedTree').text())
  }

  files.forEach(visit)
  return contents
}
