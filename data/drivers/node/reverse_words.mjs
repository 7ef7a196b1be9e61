// >>>HOLE id="reverse_words" family="plain" source="reverse_words" instruction="Export `async function reverseWords(sentence)`. Return the words of the sentence in reverse order. Single spaces separate them."
export async function reverseWords(sentence) {
  return sentence.split(" ").reverse().join(" ");
}
// <<<HOLE
// >>>HIDDEN
for (const sentence of ["one two three", "solo", "to be or not"]) show(await solution.reverseWords(sentence));
// <<<HIDDEN
