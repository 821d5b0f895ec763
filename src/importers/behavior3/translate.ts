import type { Translate } from '../job.ts'
import { gather } from './contents.ts'
import { Field } from '../field.ts'
import { isNested, sketchNested } from './nested.ts'
import { Project } from './project.ts'
import { sketchTree } from './sketch-tree.ts'

export const translateBehavior3: Translate = (files, job) => {
  const contents = gather(files.map(({ json, source }) => new Field(json, source)))
  const project = new Project({ ...contents, trees: contents.trees.filter((tree) => !isNested(tree)) }, job)
  const trees = [
    ...project.trees.map((tree) => sketchTree(tree, project)),
    ...sketchNested(contents.trees.filter(isNested), project.names, job),
  ]
  return { trees, main: project.main }
}
