import type { Reporter } from '../format/reporter.ts'
import { messageOf, quote } from '../base/wording.ts'
import { assetKey, type ResolveAsset } from '../program/values.ts'

/** Asks the game for each asset that a tree names, once. */
export class Assets {
  private readonly answers = new Map<string, { asset?: unknown; fault: string }>()

  constructor(private readonly resolveAsset: ResolveAsset | undefined) {}

  resolve(id: string, kind: string | undefined, report: Reporter): unknown {
    const identity = assetKey(id, kind)
    if (!this.answers.has(identity)) this.answers.set(identity, this.ask(id, kind))
    const { asset, fault } = this.answers.get(identity)!
    return asset ?? report.error(`The ${kind ?? 'asset'} ${quote(id)} ${fault}`)
  }

  private ask(id: string, kind: string | undefined): { asset?: unknown; fault: string } {
    if (!this.resolveAsset) return { fault: 'cannot be looked up. Pass "resolveAsset" to compileTree.' }
    try {
      return { asset: this.resolveAsset(id, kind), fault: 'is not one that the game has.' }
    } catch (error) {
      return { fault: `could not be looked up: ${messageOf(error)}` }
    }
  }
}
