export { importTrees, type Imported, type ImportOptions } from './importers/import-trees.ts'
