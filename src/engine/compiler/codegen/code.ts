/** JavaScript source. Only `js` makes it, from our own fragments and checked numbers, so no document's text gets in. */
export class Code {
  private constructor(readonly text: string) {}

  static readonly of = (fragments: TemplateStringsArray, ...parts: Part[]): Code =>
    new Code(parts.reduce<string>((text, part, index) => text + textOf(part) + fragments[index + 1], fragments[0]))
}

/** A list is set out line by line, and `false` adds nothing. */
type Part = Code | number | false | readonly (Code | false)[]

function textOf(part: Part): string {
  if (part instanceof Code) return part.text
  if (part === false) return ''
  if (Array.isArray(part)) return part.map(textOf).join('\n')
  if (!Number.isFinite(part)) throw new TypeError('Only finite numbers and generated code can enter generated code.')
  return Object.is(part, -0) ? '-0' : (part as number).toString()
}

export const js = Code.of
