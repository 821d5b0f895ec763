// The Vite plugin serves this file to pages unbundled, so it must import no package.

/**
 * Why an edit that names a file's tree so cannot be reloaded, if it cannot: a reload goes by name, so it would miss the
 * tree that is meant, or hit another too. `names` has the running trees', by their files.
 */
export function nameClash(file: string, name: string, names: ReadonlyMap<string, string>): string | undefined {
  const former = names.get(file) ?? name
  if (name !== former) return `The tree was renamed, and running agents know it as ${JSON.stringify(former)}.`
  const twin = [...names.keys()].find((other) => other !== file && names.get(other) === name)
  return twin && `The tree in ${twin} is named ${JSON.stringify(name)} too, and would be replaced as well.`
}
