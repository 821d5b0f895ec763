import type { Layout } from './layout.ts'

const MEND = "Use each world's own navigation.navMesh, or give each world a clone() of the mesh."

/**
 * The worlds that were made with one mesh. They have one layout until a load or a restore would change it, and then
 * the world that loads gets its own. Nobody tells us when a world is dropped, so the game's mesh goes with the world
 * that loads. If another then shows that it is still in use, that mesh could mean either, and refuses.
 */
export class Sharing {
  private isDivided = false
  private isEditedSinceParting = false

  /** `layout` is that of the game's mesh, and of the next world to be made with it. */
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

  /** A world that has this layout is running. */
  noteUse(layout: Layout): void {
    if (layout === this.layout || this.isDivided) return
    this.isDivided = true
    this.layout = layout
    if (this.isEditedSinceParting)
      throw new Error(`A change to the shared navmesh reached only the world that had loaded, not this one. ${MEND}`)
  }

  /** Gives a world a layout that it can overwrite: the one that it has, unless another world has that too. */
  unshare(layout: Layout): Layout {
    if (layout.worlds === 1) return layout
    const own = layout.copy()
    // So that whoever draws the mesh sees a change.
    own.revision += layout.revision
    layout.worlds--
    own.worlds++
    if (!this.isDivided) this.layout = own
    this.isEditedSinceParting = false
    return own
  }
}
