import type { LayoutState } from '../mesh/layout-state.ts'
import { CHANGES_KEPT } from '../mesh/layout.ts'
import { Mesh } from '../mesh/mesh.ts'

/**
 * A copy of the mesh that holds still. A change makes all searches begin again, so one that takes several frames would
 * never end on a mesh that changes in each. It runs on this instead.
 */
export class Chart {
  /** What it shows, which is saved. Undefined while searches use the mesh itself. */
  state: LayoutState | undefined
  private copy: Mesh | undefined
  private shown: LayoutState | undefined
  /** The revision of the mesh when it was last drawn. */
  private drawnAt = 0

  constructor(private readonly mesh: Mesh) {}

  /** What searches are to use now. */
  get current(): Mesh {
    const { mesh, state } = this
    if (!state) return mesh
    if (state === this.shown) return this.copy!
    // A few changes are quicker to make again, and many to copy.
    if (!this.copy || Math.abs(mesh.revision - this.drawnAt) > CHANGES_KEPT)
      this.copy = Mesh.of(mesh.layout.copy()).forWorld()
    this.copy.restore(state)
    this.drawnAt = mesh.revision
    this.shown = state
    return this.copy
  }
}
