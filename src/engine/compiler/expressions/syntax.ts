// A parser of our own, since jsep and the like keep their grammar in one global table, which a game may change.

export type SyntaxOf<Type extends Syntax['type']> = Extract<Syntax, { type: Type }>

/** An expression as it was written, before any name or type is checked. */
export type Syntax =
  | { type: 'Literal'; value: number | boolean | string | null; raw: string }
  | { type: 'Identifier'; name: string }
  | { type: 'UnaryExpression'; operator: string; argument: Syntax }
  | { type: 'BinaryExpression'; operator: string; left: Syntax; right: Syntax }
  | { type: 'ConditionalExpression'; test: Syntax; consequent: Syntax; alternate: Syntax }
  | { type: 'MemberExpression'; object: Syntax; property: string }
  | { type: 'CallExpression'; callee: Syntax; arguments: Syntax[] }
  /** No expression, or several with no operator between them. */
  | { type: 'Compound'; body: Syntax[] }

/**
 * JavaScript's operators, from the loosest binding. Unsupported ones are listed too, so that an error can name them.
 */
const PRECEDENCE = new Map(
  ['|| ??', '&&', '|', '^', '&', '== != === !==', '< > <= >=', '<< >> >>>', '+ -', '* / %', '**'].flatMap(
    (level, rank) => level.split(' ').map((operator) => [operator, rank] as const),
  ),
)

const SPACE = /[ \t\n\r]*/y
const BINARY = /\|\|?|&&?|\?\?|[=!]==?|<[<=]?|>>>?|>=?|\*\*?|[-+/%^]/y
const UNARY = /[-+!~]/y
const NAME = /[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*/y
const NUMBER = /(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?/y
const AFTER_NUMBER = /[\w$.\x80-\uffff]/y
const TEXT = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/sy
const DOT = /\??\./y
const SEPARATORS = /[,; \t\n\r]*/y

const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
])
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v' }

class Parser {
  readonly #text: string
  #index = 0

  constructor(text: string) {
    this.#text = text
  }

  /** Reads up to `end`, which is a closing parenthesis, or empty for the end of the text. */
  group(end: string): Syntax {
    const body: Syntax[] = []
    for (this.#take(SEPARATORS); this.#next() !== end && this.#next() !== ''; this.#take(SEPARATORS)) {
      body.push(this.#expression())
    }
    if (end) this.#expect(end)
    return body.length === 1 ? body[0] : { type: 'Compound', body }
  }

  #expression(): Syntax {
    const test = this.#binary(0)
    if (!this.#skip('?')) return test
    const consequent = this.#expression()
    this.#expect(':')
    return { type: 'ConditionalExpression', test, consequent, alternate: this.#expression() }
  }

  #binary(loosest: number): Syntax {
    let left = this.#operand()
    for (;;) {
      const operator = this.#peek(BINARY)
      if (!operator || PRECEDENCE.get(operator)! < loosest) return left
      this.#index += operator.length
      left = { type: 'BinaryExpression', operator, left, right: this.#binary(PRECEDENCE.get(operator)! + 1) }
    }
  }

  #operand(): Syntax {
    const operator = this.#take(UNARY)
    if (operator) return { type: 'UnaryExpression', operator, argument: this.#operand() }
    const digits = this.#take(NUMBER)
    if (digits) {
      if (this.#match(AFTER_NUMBER)) this.#fail('the end of the number')
      return { type: 'Literal', value: Number(digits), raw: digits }
    }
    let syntax = this.#skip('(') ? this.group(')') : this.#word()
    for (;;) {
      if (this.#skip('(')) syntax = { type: 'CallExpression', callee: syntax, arguments: this.#arguments() }
      else if (this.#take(DOT)) {
        syntax = { type: 'MemberExpression', object: syntax, property: this.#take(NAME) ?? this.#fail('a name') }
      } else return syntax
    }
  }

  #word(): Syntax {
    const name = this.#take(NAME)
    if (name) {
      const value = WORDS.get(name)
      return value === undefined ? { type: 'Identifier', name } : { type: 'Literal', value, raw: name }
    }
    const raw = this.#take(TEXT) ?? this.#fail(/['"]/.test(this.#next()) ? 'text with a closing quote' : 'a value')
    const value = raw.slice(1, -1).replace(/\\(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter)
    return { type: 'Literal', value, raw }
  }

  /** Either all of them have commas between them, or none has. */
  #arguments(): Syntax[] {
    if (this.#skip(')')) return []
    const args = [this.#expression()]
    const hasCommas = this.#next() === ','
    while (!this.#skip(')')) {
      if (this.#next() === '') this.#fail('")"')
      if (hasCommas) this.#expect(',')
      args.push(this.#expression())
    }
    return args
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#index
    return pattern.exec(this.#text)?.[0]
  }

  /** The next character after any space. */
  #next(): string {
    this.#index += this.#match(SPACE)!.length
    return this.#text.charAt(this.#index)
  }

  #peek(pattern: RegExp): string | undefined {
    this.#next()
    return this.#match(pattern)
  }

  #take(pattern: RegExp): string | undefined {
    const token = this.#peek(pattern)
    this.#index += token?.length ?? 0
    return token
  }

  #skip(character: string): boolean {
    const isThere = this.#next() === character
    if (isThere) this.#index++
    return isThere
  }

  #expect(character: string): void {
    if (!this.#skip(character)) this.#fail(`"${character}"`)
  }

  #fail(expected: string): never {
    const found = this.#next() ? `at character ${this.#index + 1}` : 'at the end'
    throw new SyntaxError(`Expected ${expected} ${found}`)
  }
}

/** Throws a `SyntaxError` that says what was expected where, or a `RangeError` if the text is nested too deeply. */
export function parseSyntax(text: string): Syntax {
  return new Parser(text).group('')
}
