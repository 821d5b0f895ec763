// The parts that the benchmark uses of two peers that ship no types.

declare module 'behavior3js' {
  type Leaf = new () => object
  type Branch = new (options: { children: object[] }) => object
  const b3: {
    SUCCESS: number
    FAILURE: number
    RUNNING: number
    Action: Leaf
    Condition: Leaf
    MemPriority: Branch
    MemSequence: Branch
    Blackboard: Leaf
    BehaviorTree: new () => { root: object; tick(target: number, blackboard: object): number }
    Class(base: Leaf, members: object): Leaf
  }
  export default b3
}

declare module 'behaviortree' {
  type Branch = new (options: { nodes: object[] }) => object
  const library: {
    SUCCESS: unknown
    FAILURE: unknown
    RUNNING: unknown
    Selector: Branch
    Sequence: Branch
    Task: new (options: { run(blackboard: { agent: number }): unknown }) => object
    BehaviorTree: new (options: { tree: object; blackboard: { agent: number } }) => { step(): void }
  }
  export default library
}
