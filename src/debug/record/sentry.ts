import { partsThatDiffer, type Fingerprint, type Fingerprints } from './fingerprints.ts'

/** Notices when the game changes the world between two steps, as far as it can afford to look. */
export class Sentry {
  isAlarmed = false
  private seen: Fingerprint = { names: [], hashes: [] }
  private outline: number

  constructor(private readonly fingerprints: Fingerprints) {
    this.outline = fingerprints.outline([])
  }

  /** The recorder is done with the world for now. By default it looks at the same parts as last time. */
  look(names = this.seen.names): Fingerprint {
    this.outline = this.fingerprints.outline(names)
    return (this.seen = this.fingerprints.of(names))
  }

  hasSeenChange(): boolean {
    const { fingerprints, seen } = this
    return (this.isAlarmed ||=
      fingerprints.outline(seen.names) !== this.outline ||
      partsThatDiffer(seen, fingerprints.of(seen.names)).length > 0)
  }
}
