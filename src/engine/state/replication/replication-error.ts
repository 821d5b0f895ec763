/** A receiver refused a message, and is as it was before. */
export class ReplicationError extends Error {
  override readonly name = 'ReplicationError'

  constructor(
    readonly code: 'malformed' | 'version' | 'gap' | 'replay' | 'revision',
    message: string,
  ) {
    super(message)
  }
}

export function refuseMalformed(fault: string): never {
  throw new ReplicationError('malformed', `The message is malformed: ${fault}.`)
}
