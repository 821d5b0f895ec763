export const MAX_TEXT_BYTES = 16 * 1024 * 1024
export const MAX_JSON_DEPTH = 512
export const MAX_TREE_DEPTH = 200
export const MAX_NODES = 65_535
export const MAX_EXPRESSION_LENGTH = 4096
