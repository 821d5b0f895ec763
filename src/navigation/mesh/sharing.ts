import type { Layout } from './layout.ts'

const MEND = "Use each world's own navigation.navMesh, or give each world a clone() of the mesh."

/**
 * Tracks the worlds that were made with one mesh. They share a layout until a load or a restore would change it, and
 * then the world that loads gets its own. A dropped world cannot be detected, so the game's mesh follows the world that
 * loaded. If another world then runs, the game's mesh could mean either, and throws when it is used.
 */
export class Sharing {
  private isDivided = false
  private isEditedSinceParting = false

  /** `layout` is used by the game's mesh, and by the next world that is made with it. */
  constructor(public layout: Layout) {}

  /** Call this before the game's mesh is read. */
  checkUndivided(): void {
    if (!this.isDivided) return
    throw new Error(
      `This navmesh serves worlds whose obstacles, links or tiles differ since a load or a restore. ${MEND}`,
    )
  }

  noteEdit(): void {
    this.isEditedSinceParting = true
  }

  /** Call this whenever a world with this layout runs. */
  noteUse(layout: Layout): void {
    if (layout === this.layout || this.isDivided) return
    this.isDivided = true
    this.layout = layout
    if (this.isEditedSinceParting)
      throw new Error(`A change to the shared navmesh reached only the world that had loaded, not this one. ${MEND}`)
  }

  /** Gives a world a layout that it can overwrite: its own, or a copy if another world shares that. */
  unshare(layout: Layout): Layout {
    if (layout.worlds === 1) return layout
    const own = layout.copy()
    // So that code that draws the mesh sees a change.
    own.revision += layout.revision
    layout.worlds--
    own.worlds++
    if (!this.isDivided) this.layout = own
    this.isEditedSinceParting = false
    return own
  }
}
