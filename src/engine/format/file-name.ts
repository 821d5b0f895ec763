export const TREE_FILE = /\.tree\.jsonc?$/i

// Sixty characters of any script stay under the 255 bytes that file systems allow.
const LONGEST_STEM = 60
const RESERVED_BY_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i

/** Any name goes for a tree, but not for a file. The result names no folder. */
export function fileStemFor(treeName: string): string {
  const words = treeName.replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
  const stem = Array.from(words).slice(0, LONGEST_STEM).join('').replace(/^-|-$/g, '')
  return RESERVED_BY_WINDOWS.test(stem) ? `${stem}-tree` : stem || 'tree'
}
