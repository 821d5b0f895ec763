import { isRecord, quote, suggestion } from '../engine/base/index.ts'

/** Paths count from Vite's root. */
export interface HordetreeOptions {
  /** The module that exports the game's nodes, as `nodes` or as its default. Without it, an unknown type is a warning. */
  nodes?: string
  /** The folder under which subtrees are looked for, besides a tree's own, and which the editor opens. By default the root. */
  trees?: string
  /** Emit each tree's generated code, for pages whose Content Security Policy forbids evaluation. */
  precompile?: boolean
  /** False turns off the visual editor, which is otherwise served in development at `/__hordetree/`. */
  editor?: boolean
  /** False leaves out the button that shows the editor in the game's page. */
  editorButton?: boolean
}

const EXPECTED = new Map([
  ['nodes', { type: 'string', words: "the path of the game's node module" }],
  ['trees', { type: 'string', words: 'the path of a folder' }],
  ['precompile', { type: 'boolean', words: 'true or false' }],
  ['editor', { type: 'boolean', words: 'true or false' }],
  ['editorButton', { type: 'boolean', words: 'true or false' }],
])

/** A config file is often not type-checked. */
export function checkOptions(options: HordetreeOptions): void {
  if (!isRecord(options)) throw new TypeError(`The hordetree plugin takes an object of options, not ${quote(options)}.`)
  for (const [name, value] of Object.entries(options)) {
    const expected = EXPECTED.get(name)
    if (!expected)
      throw new TypeError(`The hordetree plugin has no option ${quote(name)}.${suggestion(name, EXPECTED.keys())}`)
    if (value !== undefined && typeof value !== expected.type)
      throw new TypeError(`The hordetree plugin's ${quote(name)} must be ${expected.words}, not ${quote(value)}.`)
  }
}
