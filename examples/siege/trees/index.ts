import advance from './advance.tree.json'
import archer from './archer.tree.json'
import hold from './hold.tree.json'
import soldier from './soldier.tree.json'
import storm from './storm.tree.json'

export const documents = { soldier, archer, advance, storm, hold }
