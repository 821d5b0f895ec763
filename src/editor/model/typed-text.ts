// A text box knows only "\n", and would let a byte order mark be deleted unseen.

const MARK = '\uFEFF'

export const asShown = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n')

/** The place in a file's text of a place in what is shown of it. */
function offsetIn(text: string, shownOffset: number): number {
  let offset = Number(text.startsWith(MARK))
  for (let left = shownOffset; left > 0; left--) offset += text.startsWith('\r\n', offset) ? 2 : 1
  return offset
}

/** A file's text after an edit of what is shown of it. Only the part that differs is replaced. */
export function withTyped(text: string, typed: string): string {
  const shown = asShown(text)
  const most = Math.min(shown.length, typed.length)
  let [head, tail] = [0, 0]
  while (head < most && shown[head] === typed[head]) head++
  while (head + tail < most && shown.at(-1 - tail) === typed.at(-1 - tail)) tail++
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n'
  const inserted = typed.slice(head, typed.length - tail).replaceAll('\n', lineEnd)
  return text.slice(0, offsetIn(text, head)) + inserted + text.slice(offsetIn(text, shown.length - tail))
}
