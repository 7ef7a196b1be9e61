// >>>HOLE id="decode_token" family="util" source="decode_token" instruction="Export `async function claimsOf(token)`. The token has three parts separated by dots. Decode the middle part from base64url, and return it parsed as JSON."
export async function claimsOf(token) {
  return JSON.parse(Buffer.from(token.split(".")[1], "base64url").toString());
}
// <<<HOLE
// >>>HIDDEN
for (const claims of [{ sub: "zoë", admin: true }, { q: "???>>>" }]) {
  show(await solution.claimsOf(`e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.c2ln`));
}
// <<<HIDDEN
