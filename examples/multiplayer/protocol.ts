// All that the two ends agree on, beside the trees and the level.

export const ROOM_TYPE = 'world'

export interface JoinOptions {
  /** The room's name. Whoever gives the same one meets the same world, on whichever process it runs. */
  world: string
  /** A random whole number that the client keeps to itself. It gets the same player whenever it comes back. */
  secret: number
}

export const Message = {
  /** To a client: the entity id of its player, at first and whenever that changes. */
  You: 0,
  /** To a client: the bytes of its `BehaviorSender`. */
  Agents: 1,
  /** To the room: `{ x, y }`, where the player is to walk. */
  Walk: 2,
}

export const SENDS_A_SECOND = 15

/** A client is told only of those within so many metres of its player. */
export const SIGHT = 20

/** Why a join fails. Only `Busy` is worth another try. */
export const Refusal = { BadOptions: 400, OtherSite: 403, Busy: 409, BadSave: 422 }

/** Why a room closes a socket for good. Colyseus has the codes up to 4010. */
export const Dismissal = { BadMessage: 4100, Replaced: 4101 }
