import type { LayoutState } from '../mesh/layout-state.ts'
import { CHANGES_KEPT } from '../mesh/layout.ts'
import { Mesh } from '../mesh/mesh.ts'

/**
 * A frozen copy of the mesh. Any change restarts all searches, so a search that takes several frames would never end on
 * a mesh that changes in each. It runs on this copy instead.
 */
export class Chart {
  /** The layout that the copy must show, which is saved. Undefined while searches use the mesh itself. */
  state: LayoutState | undefined
  private copy: Mesh | undefined
  private shown: LayoutState | undefined
  /** The mesh's revision when the copy was last updated. */
  private drawnAt = 0

  constructor(private readonly mesh: Mesh) {}

  /** The mesh that searches must use now. */
  get current(): Mesh {
    const { mesh, state } = this
    if (!state) return mesh
    if (state === this.shown) return this.copy!
    // A few changes are quicker to apply to the old copy. After many, a new copy is quicker.
    if (!this.copy || Math.abs(mesh.revision - this.drawnAt) > CHANGES_KEPT)
      this.copy = Mesh.of(mesh.layout.copy()).forWorld()
    this.copy.restore(state)
    this.drawnAt = mesh.revision
    this.shown = state
    return this.copy
  }
}
