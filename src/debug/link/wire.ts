/** What carries the messages of one line: a channel between pages, or a socket. */
export interface Wire {
  /** Resolves once this end may send. `onGone` hears that the other end has left, however it did. */
  open(onMessage: (message: unknown) => void, onGone: () => void): Promise<void>
  /** Throws if the message cannot be cloned. */
  send(message: unknown): void
  close(): void
}
