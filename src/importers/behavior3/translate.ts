import type { Translate } from '../job.ts'
import { gather } from './contents.ts'
import { Field } from './field.ts'
import { Project } from './project.ts'
import { sketchTree } from './sketch-tree.ts'

export const translateBehavior3: Translate = (files, job) => {
  const project = new Project(gather(files.map(({ json, source }) => new Field(json, source))), job)
  return { trees: project.trees.map((tree) => sketchTree(tree, project)), main: project.main }
}
