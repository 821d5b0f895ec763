import { stringifyTree } from 'hordetree'
import { copyText } from '../../src/editor/model/edits/clipboard.ts'
import { outlineOf } from '../../src/editor/model/outline.ts'
import { edit } from '../../src/editor/model/session/history.ts'
import { pasteText } from '../../src/editor/model/session/paste.ts'
import { Session } from '../../src/editor/model/session/session.ts'
import { openTree } from '../../src/editor/model/session/state.ts'

/** Its nodes are `[id, type, children, further fields]`, the root first. */
export const treeOf = (name, nodes, fields = {}) => ({
  version: 1,
  name,
  root: nodes[0][0],
  ...fields,
  nodes: nodes.map(([id, type, children, rest]) => ({ id, type, ...(children && { children }), ...rest })),
})

/** Such as `top(a b(c)) loose`. */
export function shapeOf(document) {
  const show = ({ id, children }) => (children.length > 0 ? `${id}(${children.map(show).join(' ')})` : id)
  return outlineOf(document).tops.map(show).join(' ')
}

/** A loaded session over texts in a map. `beforeSave` may delay or fail each save. */
export async function openSession(files, content = {}) {
  const disk = new Map(Object.entries(files).map(([path, each]) => [path, each.nodes ? stringifyTree(each) : each]))
  const workspace = {
    beforeSave: async () => {},
    load: async () => ({
      title: 'trees',
      files: Array.from(disk, ([path, text]) => ({ path, text })),
      first: Object.keys(files)[0],
      faults: [],
      isOnDisk: true,
      ...content,
    }),
    async save(written) {
      await workspace.beforeSave()
      const changed = written.find(({ path, expected }) => disk.get(path) !== expected)
      if (changed) return { isSaved: false, path: changed.path, text: disk.get(changed.path) }
      for (const { path, text } of written) disk.set(path, text)
      return { isSaved: true }
    },
    onChange: () => () => {},
  }
  const session = new Session(workspace)
  await session.load()
  const tree = () => openTree(session.state)
  return {
    session,
    disk,
    workspace,
    tree,
    /** Gives the tree's shape afterwards. */
    paste: (text, target) => (session.apply(pasteText(text, { target })), shapeOf(tree())),
    copy: (...ids) => copyText(tree(), ids, session.state.types),
    node: (id) => tree().nodes.find((each) => each.id === id),
    /** Gives the tree's shape afterwards, or the reason for a refusal. */
    run: (change, gesture) =>
      session.apply(edit('Edit', change, gesture)) ? shapeOf(tree()) : session.state.notice.text,
  }
}
