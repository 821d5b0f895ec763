import { checkText, type Source } from '../../engine/format/index.ts'
import { TreeError, quote } from '../../engine/base/index.ts'
import { refuse } from '../findings.ts'
import type { Job } from '../job.ts'
import { modernise } from './early-spellings.ts'
import { descendants, readXml, type Element } from './xml.ts'

export interface XmlFile {
  root: Element
  isVersion4: boolean
}

// Through a link to a folder, a cycle can go on under ever new names.
const MOST_NESTED_INCLUDES = 100
const NEW_ATTRIBUTE = /^_(autoremap|skipIf|successIf|failureIf|while|onSuccess|onFailure|onHalted|post)$/
const NEW_TAGS = new Set(['Script', 'ScriptCondition', 'SequenceWithMemory', 'Precondition', 'ParallelAll', 'RunOnce'])

/** Version 4 also loads files that do not name it. */
function isVersion4(root: Element, includer: XmlFile | undefined): boolean {
  const named = root.attributes.get('BTCPP_format')
  if (named) return Number.parseInt(named) >= 4
  const isNew = ({ tag, attributes }: Element): boolean =>
    NEW_TAGS.has(tag) || [...attributes.keys()].some((name) => NEW_ATTRIBUTE.test(name))
  return includer?.isVersion4 === true || descendants(root).some(isNew)
}

/** One spelling for each path, without Node, since the editor imports too. */
function tidy(path: string): string {
  const parts: string[] = []
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (part !== '.' && part !== '') parts.push(part)
  }
  return /^[/\\]{0,2}/.exec(path)![0].replaceAll('\\', '/') + parts.join('/')
}

/** A ROS package is found only if it is a folder around the including file. */
function resolve(path: string, from: string, rosPackage: string | undefined): string | undefined {
  if (/^([/\\]|[a-z]:)/i.test(path)) return tidy(path)
  const folders = from.split('/').slice(0, -1)
  if (!rosPackage) return tidy([...folders, path].join('/'))
  const end = folders.lastIndexOf(rosPackage) + 1
  return end > 0 ? tidy([...folders.slice(0, end), path].join('/')) : undefined
}

/** The given files and all that they include, each once, and each before those that it includes. */
export function readFiles(given: readonly Source[], { readFile, warnings }: Job): XmlFile[] {
  const atHand = new Map(given.map((source) => [tidy(source.fileName ?? ''), source]))
  const files = new Map<Source, XmlFile>()
  const fetched = new Map<string, Source>()

  /** Gives the reason if the file cannot be read. */
  function fetch(path: string): Source | string {
    const known = atHand.get(path) ?? fetched.get(path)
    if (known) return known
    if (!readFile) return 'Import the files together.'
    let text: string
    try {
      text = readFile(path)
    } catch (error) {
      return error instanceof TreeError ? error.problems[0].message : (error as Error).message
    }
    return fetched.set(path, checkText(text, path)).get(path)!
  }

  /** Paths often lead into a build folder or another machine's, and a browser gives files without their folders. */
  function locate({ attributes, place }: Element, chain: readonly string[]): string | undefined {
    const wanted = attributes.get('path')?.trim() || refuse(place, 'An <include> needs a "path".')
    const rosPackage = attributes.get('ros_pkg')
    const path = resolve(wanted, chain.at(-1)!, rosPackage)
    const found = path === undefined ? undefined : fetch(path)
    if (typeof found === 'object') return path

    const name = tidy(wanted).split('/').at(-1)!
    // With folders, an includer of the same name is another file, and no sign of a cycle.
    const includers = readFile ? chain : chain.slice(-1)
    const namesake = [...atHand.keys()].find((each) => `/${each}`.endsWith(`/${name}`) && !includers.includes(each))
    if (namesake !== undefined) return namesake
    const beside = resolve(name, chain.at(-1)!, undefined)
    if (beside !== undefined && beside !== path && !chain.includes(beside) && typeof fetch(beside) === 'object') {
      warnings.add(place, `${quote(wanted)} is not found, so ${quote(name)} beside this file is taken in its place.`)
      return beside
    }
    warnings.add(
      place,
      path === undefined
        ? `${quote(wanted)} is in the ROS package ${quote(rosPackage)}, so its trees are missing. Import the files together.`
        : `The included file ${quote(path)} cannot be read, so its trees are missing. ${found}`,
    )
    return undefined
  }

  function include(element: Element, chain: readonly string[], includer: XmlFile): void {
    const path = locate(element, chain)
    if (path === undefined) return
    const { place } = element
    if (chain.includes(path))
      refuse(place, `The files include each other: ${[...chain.slice(chain.indexOf(path)), path].join(' → ')}.`)
    if (chain.length > MOST_NESTED_INCLUDES)
      refuse(place, `Includes are nested over the limit of ${MOST_NESTED_INCLUDES} files.`)
    const source = atHand.get(path) ?? fetched.get(path)!
    if (!files.has(source)) read(source, [...chain, path], includer)
  }

  function read(source: Source, chain: readonly string[], includer?: XmlFile): void {
    const root = readXml(source, warnings)
    if (root.tag.toLowerCase() !== 'root')
      refuse(root.place, `The file holds no tree of BehaviorTree.CPP: it begins with ${quote(root.tag)}, not "root".`)
    modernise(root, warnings)
    const file = { root, isVersion4: isVersion4(root, includer) }
    files.set(source, file)
    for (const element of root.children) if (element.tag === 'include') include(element, chain, file)
  }

  for (const source of given) if (!files.has(source)) read(source, [tidy(source.fileName ?? '')])
  return [...files.values()]
}
