// >>>HOLE id="strip_colours" family="util" source="strip_colours" instruction="Export `async function stripColours(text)`. Strip the ANSI escape sequences from text, and return what is left."
import { stripVTControlCharacters } from "node:util";

export async function stripColours(text) {
  return stripVTControlCharacters(text);
}
// <<<HOLE
// >>>HIDDEN
for (const text of ["\x1b[31mred\x1b[0m", "\x1b[1;4mloud\x1b[22m [ok]", "\x1b[2Kwiped"]) show(await solution.stripColours(text));
// <<<HIDDEN
