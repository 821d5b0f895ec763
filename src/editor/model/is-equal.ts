/** For plain data. The order of fields makes no difference, and parts that are shared cost nothing. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false
  const [fields, others] = [a, b].map((each) => Object.entries(each).filter(([, value]) => value !== undefined))
  return (
    fields.length === others.length &&
    fields.every(([name, value]) => Object.hasOwn(b, name) && isEqual(value, Reflect.get(b, name)))
  )
}
