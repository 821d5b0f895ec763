import type { ReactNode } from 'react'

/** Why the game refused what the user has just asked for. */
export const FaultAlert = ({ fault }: { fault: string | undefined }): ReactNode =>
  fault && (
    <p className="debug-fault" role="alert">
      {fault}
    </p>
  )
