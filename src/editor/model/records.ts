// These make new records, since assigning to a field named `__proto__` would not add it.

type Fields<Value> = Readonly<Record<string, Value>> | undefined

export const fieldOf = <Value>(record: Fields<Value>, name: string): Value | undefined =>
  record && Object.hasOwn(record, name) ? record[name] : undefined

/** An undefined value removes the field. */
export function withField<Value>(
  record: Fields<Value>,
  name: string,
  value: NoInfer<Value> | undefined,
): Record<string, Value> {
  if (value !== undefined) return { ...record, [name]: value }
  return Object.fromEntries(Object.entries(record ?? {}).filter(([field]) => field !== name))
}

/** The field keeps its place. */
export const withRenamedField = <Value>(record: Fields<Value>, from: string, to: string): Record<string, Value> =>
  Object.fromEntries(Object.entries(record ?? {}).map(([field, value]) => [field === from ? to : field, value]))
