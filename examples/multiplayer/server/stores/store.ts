/** The sole right to run one room, and to write its save. */
export interface Claim {
  /** False while the right is in doubt. The room must stand still meanwhile. */
  isSure(): boolean
  /** True once another process has taken the room. */
  isLost(): boolean
  /** The room's latest save, which stays where it is. */
  read(): Promise<Uint8Array | undefined>
  /** Replaces the save whole, or throws and leaves the old one. */
  write(save: Uint8Array): Promise<void>
  release(): Promise<void>
}

/** Where rooms are kept while nobody runs them. */
export interface Store {
  /** Undefined if the room is running already, in this process or another. */
  claim(name: string): Promise<Claim | undefined>
}
