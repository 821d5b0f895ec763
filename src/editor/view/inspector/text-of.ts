/** A field that should be text, such as a description, may hold anything in a file. */
export const textOf = (raw: unknown): string | undefined =>
  typeof raw === 'string' ? raw : (JSON.stringify(raw ?? undefined) as string | undefined)
