// The type of what the Vite plugin gives. The entries refer to this file, so a game needs no setting for it.
declare module '*.tree.json?program' {
  const program: import('./engine/index.js').Program
  export default program
}
