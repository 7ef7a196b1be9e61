// >>>HOLE id="swap_pairs" family="plain" source="swap_pairs" instruction="Export `async function invert(object)`. Return a new object in which the keys and the string values have changed places."
export async function invert(object) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [value, key]));
}
// <<<HOLE
// >>>HIDDEN
show(await solution.invert({ fr: "France", pe: "Peru" }), await solution.invert({ up: "down" }), await solution.invert({}));
// <<<HIDDEN
