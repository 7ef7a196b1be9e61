// >>>HOLE id="longest_word" family="plain" source="longest_word" instruction="Export `async function longestWord(words)`. Return the longest word of the non-empty array. On a tie, return the earliest."
export async function longestWord(words) {
  return words.reduce((best, word) => (word.length > best.length ? word : best));
}
// <<<HOLE
// >>>HIDDEN
for (const words of [["a", "ccc", "bb"], ["fig", "yam", "no"], ["x", "yy"]]) show(await solution.longestWord(words));
// <<<HIDDEN
