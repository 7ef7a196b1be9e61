// >>>HOLE id="parse_flags" family="util" source="parse_flags" instruction="Export `async function parseFlags(args)`. Parse the array of command-line arguments, which may hold the flag --force or -f, the option --name with a value, and positionals. Return an object with force (a boolean), name (a string, or null) and files (the positionals)."
import { parseArgs } from "node:util";

export async function parseFlags(args) {
  const options = { force: { type: "boolean", short: "f" }, name: { type: "string" } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  return { force: values.force ?? false, name: values.name ?? null, files: positionals };
}
// <<<HOLE
// >>>HIDDEN
for (const args of [["-f", "a", "b"], ["x", "--name", "bo"], ["--name", "al", "--force"], []]) show(await solution.parseFlags(args));
// <<<HIDDEN
