/* What a figure is to open. Nothing here reads a pattern: that is left to Python. */
const LONGEST_FOR_SMALL_PLAYER = 2 ** 17; // characters

async function fetchFile(src) {
  const response = await fetch(src).catch(async () => {
    const cause = await closedHost(new URL(src, document.baseURI));
    throw new Error(`${src} could not be fetched: ${cause || "its host did not answer"}.`);
  });
  if (!response.ok) throw new Error(`${src} could not be fetched (${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

async function shortText(bytes) {
  let stream = new Blob([bytes]).stream();
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) stream = stream.pipeThrough(new DecompressionStream("gzip"));
  const reader = stream.getReader();
  const parts = [];
  for (let part, length = 0; !(part = await reader.read()).done; parts.push(part.value)) {
    if ((length += part.value.length) > LONGEST_FOR_SMALL_PLAYER) return void reader.cancel();
  }
  return new TextDecoder().decode(await new Blob(parts).arrayBuffer());
}

function base64(bytes) {
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192) binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return btoa(binary).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}

/** `link` is as the app's address would give it. `text` is its pattern or file, unless that is too long to try. */
async function sourceOf(element) {
  const link = Object.fromEntries(["rule", "board", "speed"].map((name) => [name, element.getAttribute(name)]).filter(([, value]) => value));
  const [name, src] = [element.getAttribute("pattern"), element.getAttribute("src")];
  if (src && !name) {
    const bytes = await fetchFile(src);
    return { link: { ...link, file: base64(bytes) }, text: await shortText(bytes).catch(() => {}), src };
  }
  const pattern = name || (element.textContent.trim() && element.textContent);
  return { link: { ...link, pattern }, text: pattern.length > LONGEST_FOR_SMALL_PLAYER ? undefined : pattern };
}
