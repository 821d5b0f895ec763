import type { Tables } from '../../program/tables.ts'
import { js, type Code } from './code.ts'
import type { Probe, ProbeSite } from './probe.ts'

/** The top level of the generated factory: the constants and functions that the code has asked for so far. */
export class Module {
  private readonly declarations = new Map<string, Code>()
  private readonly functions: Code[] = []

  constructor(
    readonly tables: Tables,
    private readonly probe: Probe | undefined,
    private readonly isAheadOfTime: boolean,
  ) {}

  probeAt(site: ProbeSite, step = -1): Code | false {
    return this.probe?.emit(site, step, this) ?? false
  }

  cell(column: number): Code {
    return this.constant(js`cell${column}`, () => js`pool.cells[${column}]`)
  }

  /** The current agent's value in a column, as something that can be read or assigned. */
  row(column: number): Code {
    const { scope } = this.tables.columns[column]
    if (scope === 'group' || (scope === 'agent' && this.tables.keyColumns.has(column))) {
      // Even in the middle of a tick the game can bind a key or start a group, so these arrays are looked up each time.
      const cell = this.cell(column)
      return js`${cell}.data[${cell}.cursor.index]`
    }
    // As a constant of the closure, V8 builds the array's address and length into the machine code.
    const name = js`column${column}`
    const data = this.isAheadOfTime
      ? js`${this.constant(name, () => js`support.hold(${column})`)}.data`
      : this.constant(name, () => js`pool.cells[${column}].data`)
    return scope === 'agent' ? js`${data}[slot]` : js`${data}[0]`
  }

  /** A call of one of a registered node's functions. Each use has its own call site, so each stays monomorphic. */
  invoke(call: number, hook: 'start' | 'run' | 'stop'): Code {
    const field = { start: js`start`, run: js`run`, stop: js`stop` }[hook]
    const [callee, params, ctx] = [field, js`params`, js`ctx`].map((name) =>
      this.constant(js`${name}${call}`, () => js`pool.calls[${call}].${name}`),
    )
    return js`${callee}(world, eid, ${params}, ${hook === 'stop' && js`false, `}${ctx})`
  }

  /** Returns the new function's name. */
  addFunction(body: Code): Code {
    const name = js`part${this.functions.length}`
    this.functions.push(js`const ${name} = (slot, eid, at) => {\nlet status, answer;\n${body}\n};`)
    return name
  }

  /**
   * A statement that runs a loop in a function of its own, and takes over its `status`. Within the loop over agents,
   * it would keep V8 from treating any of the columns as constants.
   */
  loopApart(loop: Code, at: Code = js`0`): Code {
    return js`status = ${this.addFunction(js`${loop}\nreturn status;`)}(slot, eid, ${at});`
  }

  get code(): Code {
    return js`${[...this.declarations.values()]}\n${this.functions}`
  }

  /** Declares a constant the first time that it is asked for, and returns its name. */
  constant(name: Code, value: () => Code): Code {
    if (!this.declarations.has(name.text)) this.declarations.set(name.text, js`const ${name} = ${value()};`)
    return name
  }
}
