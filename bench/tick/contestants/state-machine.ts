import type { Contestant } from '../workloads/workload.ts'

const enum State {
  Decide,
  Flee,
  Chase,
  Attack,
  Patrol,
  Rest,
}

/** The limit: the same behaviour as a switch over one byte for each agent. */
export const stateMachine: Contestant = ({ agents, conditions, actions }) => {
  const { isHurt, seesEnemy } = conditions
  const { flee, chase, attack, patrol, rest } = actions
  const states = new Uint8Array(agents + 1)
  return () => {
    for (let agent = 1; agent <= agents; agent++) {
      let state: State = states[agent]
      if (state === State.Decide) {
        state = states[agent] = isHurt(agent) ? State.Flee : seesEnemy(agent) ? State.Chase : State.Patrol
      }
      switch (state) {
        case State.Flee:
          if (flee(agent)) states[agent] = State.Decide
          break
        case State.Chase:
          if (!chase(agent)) break
          states[agent] = State.Attack
        // falls through
        case State.Attack:
          if (attack(agent)) states[agent] = State.Decide
          break
        case State.Patrol:
          if (!patrol(agent)) break
          states[agent] = State.Rest
        // falls through
        default:
          if (rest(agent)) states[agent] = State.Decide
      }
    }
  }
}

/** With reactive priorities: on each tick it first asks the conditions of the branches above its own. */
export const reactiveStateMachine: Contestant = ({ agents, conditions, actions }) => {
  const { isHurt, seesEnemy } = conditions
  const { flee, chase, attack, patrol, rest } = actions
  const states = new Uint8Array(agents + 1)
  return () => {
    for (let agent = 1; agent <= agents; agent++) {
      const state: State = states[agent]
      if (state === State.Flee || isHurt(agent)) states[agent] = flee(agent) ? State.Decide : State.Flee
      else if (state === State.Attack) states[agent] = attack(agent) ? State.Decide : State.Attack
      else if (state === State.Chase || seesEnemy(agent)) {
        states[agent] = !chase(agent) ? State.Chase : attack(agent) ? State.Decide : State.Attack
      } else if (state === State.Rest || patrol(agent)) states[agent] = rest(agent) ? State.Decide : State.Rest
      else states[agent] = State.Patrol
    }
  }
}
