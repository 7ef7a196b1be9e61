// >>>HOLE id="brotli_pack" family="stream" source="brotli_pack" instruction="Export `async function brotliPack(text)`. Compress text with Brotli, and return the Buffer."
import { brotliCompressSync } from "node:zlib";

export async function brotliPack(text) {
  return brotliCompressSync(text);
}
// <<<HOLE
// >>>HIDDEN
import { brotliDecompressSync } from "node:zlib";

for (const text of ["la".repeat(15), "ñandú"]) show(brotliDecompressSync(await solution.brotliPack(text)).toString());
// <<<HIDDEN
