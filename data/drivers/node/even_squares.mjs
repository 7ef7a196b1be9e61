// >>>HOLE id="even_squares" family="plain" source="even_squares" instruction="Export `async function evenSquares(numbers)`. Return the squares of the even numbers, in their order."
export async function evenSquares(numbers) {
  return numbers.filter((number) => number % 2 === 0).map((number) => number * number);
}
// <<<HOLE
// >>>HIDDEN
for (const numbers of [[1, 2, 3, 4], [-6, 0, 7], [9]]) show(await solution.evenSquares(numbers));
// <<<HIDDEN
