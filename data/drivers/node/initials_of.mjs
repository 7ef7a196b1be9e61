// >>>HOLE id="initials_of" family="plain" source="initials_of" instruction="Export `async function initials(name)`. Return the first letter of each word of the name, in upper case and joined together."
export async function initials(name) {
  return name.split(" ").map((word) => word[0].toUpperCase()).join("");
}
// <<<HOLE
// >>>HIDDEN
for (const name of ["ada lovelace", "John von Neumann", "Cher"]) show(await solution.initials(name));
// <<<HIDDEN
