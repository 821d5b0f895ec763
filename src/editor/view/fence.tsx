import { Component, type ReactNode } from 'react'

/** Without this, a part that fails to draw would take the page down, and the unsaved edits with it. */
export class Fence extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {}

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: String(error) }
  }

  override render(): ReactNode {
    const { fault } = this.state
    if (fault === undefined) return this.props.children
    return (
      <div className="no-tree" role="alert">
        <p>This part could not be drawn. You can still undo and save.</p>
        <pre>{fault}</pre>
        <button onClick={() => this.setState({ fault: undefined })}>Draw it again</button>
      </div>
    )
  }
}
