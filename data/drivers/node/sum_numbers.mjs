// >>>HOLE id="sum_numbers" family="plain" source="sum_numbers" instruction="Export `async function sum(numbers)`. Return the sum of the numbers in the array, which is 0 for an empty one."
export async function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
// <<<HOLE
// >>>HIDDEN
for (const numbers of [[1, 2, 3], [-4, 1.5], []]) show(await solution.sum(numbers));
// <<<HIDDEN
