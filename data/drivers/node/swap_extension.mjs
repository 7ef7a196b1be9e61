// >>>HOLE id="swap_extension" family="path" source="swap_extension" instruction="Export `async function withExtension(path, extension)`. Replace the last extension of path with extension, which includes its dot. Add it if path has none. Return the new path."
import { format, parse } from "node:path";

export async function withExtension(path, extension) {
  const { dir, name } = parse(path);
  return format({ dir, name, ext: extension });
}
// <<<HOLE
// >>>HIDDEN
for (const path of ["src/app.ts", "a.test.ts", "v1.0/run"]) show(await solution.withExtension(path, ".js"));
show(await solution.withExtension("/tmp/x.wav", ".mp3"));
// <<<HIDDEN
