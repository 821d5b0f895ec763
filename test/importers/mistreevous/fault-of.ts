import { importTrees } from 'hordetree/import'

/** `line: message` for a file that is refused. Anything but a `TreeError` is thrown on. */
export function faultOf(text) {
  try {
    importTrees(text)
  } catch (error) {
    if (!error.problems) throw error
    const [{ line, message }] = error.problems
    return `${line}: ${message}`
  }
}
