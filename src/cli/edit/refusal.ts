/** A request that is not carried out, with its HTTP status and a message fit to show. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}
