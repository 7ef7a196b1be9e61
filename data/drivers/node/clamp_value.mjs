// >>>HOLE id="clamp_value" family="plain" source="clamp_value" instruction="Export `async function clamp(value, low, high)`. Return value limited to the range from low to high."
export async function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
// <<<HOLE
// >>>HIDDEN
show(await solution.clamp(5, 1, 9), await solution.clamp(-3, 1, 9), await solution.clamp(40, 2, 7));
// <<<HIDDEN
