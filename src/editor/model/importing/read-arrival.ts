import { TREE_FILE, readJson, MAX_TEXT_BYTES, isVersion0 } from '../../../engine/format/index.ts'
import { isRecord, faultIn } from '../../../engine/base/index.ts'
import { TreeError, type Document, type Problem } from '../../../engine/index.ts'
import { importFiles } from '../../../importers/import-trees.ts'
import { writeStubs } from '../../../importers/own/stubs.ts'
import { readText } from '../text/read-text.ts'

// Loaded on first use, with the importers.

/** What some files hold. */
export interface Arrival {
  /** The one to open comes first. `original` is the text of a hordetree file, with its comments. */
  trees: { document: Document; original?: string }[]
  warnings: Problem[]
  /** If the trees use nodes of the user's. */
  stubs?: { fileName: string; text: string }
}

interface Given {
  fileName: string
  text: string
}

async function decode(file: File): Promise<Given> {
  const { name: fileName, size } = file
  if (size > MAX_TEXT_BYTES) throw faultIn(fileName, 'The file is over the limit of 16 MB.')
  const bytes = await file.arrayBuffer().catch(() => {
    throw faultIn(fileName, 'This cannot be read. If it is a folder, drop the files in it.')
  })
  try {
    return { fileName, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) }
  } catch {
    throw faultIn(fileName, 'The file is not UTF-8 text. If it holds a tree, save it as UTF-8.')
  }
}

function isHordetreeFile({ fileName, text }: Given): boolean {
  try {
    const { value } = readJson(text, fileName)
    if (!isRecord(value)) return false
    // An unfinished one may lack its version.
    const isMarked = typeof value.version === 'number' || TREE_FILE.test(fileName)
    return isVersion0(value) || (isMarked && Array.isArray(value.nodes))
  } catch {
    return false
  }
}

function readOwn({ fileName, text }: Given): Arrival['trees'][number] {
  const { document, problems } = readText({ path: fileName, text })
  if (!document) throw new TreeError(problems)
  return { document, original: text }
}

function translate(files: readonly Given[]): Arrival {
  // A browser does not tell a file's folder, so nothing else could tell these apart, in an include or a warning.
  const twin = files.find(({ fileName }, index) => files.findIndex((each) => each.fileName === fileName) < index)
  if (twin) throw faultIn(twin.fileName, 'Two of the files have this name. Import them one after the other.')
  const { trees, main, warnings, stubs } = importFiles(files, undefined)
  const fileName = `${files[0].fileName.replace(/(?<=.)\.[^.]*$/, '')}.nodes.ts`
  return {
    trees: trees
      .toSorted((a, b) => Number(b.name === main) - Number(a.name === main))
      .map((document) => ({ document })),
    warnings,
    stubs: stubs === writeStubs([]) ? undefined : { fileName, text: stubs },
  }
}

/** Takes all the files or, with a `TreeError`, none. hordetree's own are taken as they are. */
export async function readArrival(files: readonly File[]): Promise<Arrival> {
  const given = await Promise.all(files.map(decode))
  const own = given.filter(isHordetreeFile)
  const foreign = given.filter((each) => !own.includes(each))
  const translated = foreign.length > 0 ? translate(foreign) : { trees: [], warnings: [] }
  return { ...translated, trees: [...translated.trees, ...own.map(readOwn)] }
}
