// >>>HOLE id="gunzip_text" family="stream" source="gunzip_text" instruction="Export `async function unpack(bytes)`. Decompress the gzipped Buffer, and return the result as a UTF-8 string."
import { gunzipSync } from "node:zlib";

export async function unpack(bytes) {
  return gunzipSync(bytes).toString();
}
// <<<HOLE
// >>>HIDDEN
import { gzipSync } from "node:zlib";

show(await solution.unpack(gzipSync("über alles")), await solution.unpack(gzipSync("ab".repeat(20))));
// <<<HIDDEN
