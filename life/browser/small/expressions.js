/* Python's regular expressions, for standins/re.py. */
const END = "(?![^])";
const TOKEN = /\\[^]|\[\^?(?:\\[^]|[^\]])+\]|\(\?P<|[*+]\+|\$/g;

function translated(source, flags) {
  const spellings = { "\\Z": END, "(?P<": "(?<", "*+": "*", "++": "+", $: flags.includes("m") ? "$" : `(?=\n?${END})` };
  return source.replace(TOKEN, (token) => spellings[token] ?? token);
}

/** Python counts a character beyond 16 bits once. No expression tells one from another. */
const narrowed = (text) => text.replace(/[\u{10000}-\u{10ffff}]/gu, "\ufffd");

function makeExpressions() {
  const patterns = [];
  let held = "";
  return {
    compile(python, flags) {
      const source = translated(python, flags);
      const [search, match, fullmatch] = [[source, "g"], [source, "y"], [`(?:${source})${END}`, "y"]].map(([each, how]) => new RegExp(each, `${flags}d${how}`));
      return patterns.push({ search, match, fullmatch }) - 1;
    },
    hold(text) { held = narrowed(text); },
    find(number, how, text, start, stop) {
      const [pattern, whole] = [patterns[number][how], text === null ? held : narrowed(text)];
      pattern.lastIndex = start;
      const spans = pattern.exec(stop < 0 ? whole : whole.slice(0, stop))?.indices;
      return spans ? [...spans, ...Object.values(spans.groups ?? {})].map((span) => span ?? [-1, -1]).join() : "";
    },
    replace: (number, text, replacement) => text.replace(patterns[number].search, () => replacement),
  };
}
