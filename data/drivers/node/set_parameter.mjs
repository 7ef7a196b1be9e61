// >>>HOLE id="set_parameter" family="util" source="set_parameter" instruction="Export `async function withParameter(url, name, value)`. Set the query parameter name of the URL to value, replacing any old value. Return the URL as a string."
export async function withParameter(url, name, value) {
  const parsed = new URL(url);
  parsed.searchParams.set(name, value);
  return parsed.href;
}
// <<<HOLE
// >>>HIDDEN
show(await solution.withParameter("https://example.com/s?page=1&q=x#top", "page", "2"));
show(await solution.withParameter("https://example.org/a", "tag", "r&d"));
// <<<HIDDEN
