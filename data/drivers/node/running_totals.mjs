// >>>HOLE id="running_totals" family="plain" source="running_totals" instruction="Export `async function runningTotals(numbers)`. Return an array in which each item is the sum of the numbers up to and including that position."
export async function runningTotals(numbers) {
  let total = 0;
  return numbers.map((number) => (total += number));
}
// <<<HOLE
// >>>HIDDEN
for (const numbers of [[1, 2, 3], [5, -5, 2], []]) show(await solution.runningTotals(numbers));
// <<<HIDDEN
