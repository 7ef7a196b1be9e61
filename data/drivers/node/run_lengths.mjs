// >>>HOLE id="run_lengths" family="plain" source="run_lengths" instruction="Export `async function runLengths(text)`. Replace each run of one letter with its length followed by the letter, so that aab gives 2a1b. Return the result."
export async function runLengths(text) {
  return text.replace(/(.)\1*/g, (run, letter) => `${run.length}${letter}`);
}
// <<<HOLE
// >>>HIDDEN
for (const text of ["wwwbww", "z", "", "k".repeat(12)]) show(await solution.runLengths(text));
// <<<HIDDEN
