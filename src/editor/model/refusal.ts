/** An edit that the rules of trees do not allow. Its message is for the user. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
}
