// >>>HOLE id="host_of" family="util" source="host_of" instruction="Export `async function hostOf(url)`. Return the host name of the URL without its port, or null if the string is not a valid URL."
export async function hostOf(url) {
  return URL.canParse(url) ? new URL(url).hostname : null;
}
// <<<HOLE
// >>>HIDDEN
for (const url of ["https://Docs.Example.com:8443/a", "ftp://me@example.org", "not a url"]) show(await solution.hostOf(url));
// <<<HIDDEN
