import type { EnvironmentModuleGraph, EnvironmentModuleNode } from 'vite'

/** The trees' modules that do not follow their files by themselves, such as a server's. Vite sees no file behind them. */
export class PlainTrees {
  private readonly idsByFile = new Map<string, Set<string>>()

  note(id: string, files: readonly string[]): void {
    for (const file of files) this.idsByFile.set(file, (this.idsByFile.get(file) ?? new Set<string>()).add(id))
  }

  madeFrom(file: string, graph: EnvironmentModuleGraph): EnvironmentModuleNode[] {
    return [...(this.idsByFile.get(file) ?? [])].flatMap((id) => graph.getModuleById(id) ?? [])
  }
}
