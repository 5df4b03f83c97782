// Checks the objects that a page passes in, since plain JavaScript has no compiler that would.

/**
 * Throws a `TypeError` for a key that is misspelt, or a value of the wrong type.
 * @internal
 */
export function checkKeys(what: string, given: unknown, types: Record<string, string>): void {
  if (typeof given !== "object" || given === null) throw new TypeError(`${what} must be an object`);
  for (const key in given) {
    const type = types[key];
    if (type === undefined)
      throw new TypeError(`${what} cannot have "${key}". The keys are: ${Object.keys(types).join(", ")}`);
    const value = (given as Record<string, unknown>)[key];
    if (value !== undefined && (typeof value !== type || value === null))
      throw new TypeError(`"${key}" in ${what} must be of type ${type}`);
  }
}

/**
 * Throws a `TypeError` unless each of these keys is a number. Other keys are allowed, as in an engine's own vector.
 * @internal
 */
export function checkNumbers<Given>(what: string, given: Given, keys: (keyof Given & string)[]): void {
  if (keys.some((key) => typeof given[key] !== "number"))
    throw new TypeError(`${what} must have the numbers ${keys.join(", ")}`);
}
