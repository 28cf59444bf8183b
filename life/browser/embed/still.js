/* A figure's picture before any runtime has loaded. This is a sketch of the common formats: the real readers
   are in Python, and whatever is not understood here waits for them. */
const MOST_STILL_CELLS = 400_000;

/** {cells: [[x, y]], rule, generation, placed}, or null. */
function sketch(source) {
  const text = source.replace(/\r\n?/g, "\n").replace(/\u00a0/g, " ").replace(/^[ \t>]+/gm, "").trim();
  const cells = [];
  const add = (x, y) => { if (cells.push([x, y]) > MOST_STILL_CELLS) throw new RangeError(); };
  try {
    const read = /^\[M2\]/m.test(text) ? sketchMacrocell : /^(?![#!]).*x *= *\d+ *, *y *=|^[\dbo$\s]*[$\d][\dbo$\s]*!/im.test(text) ? sketchRle : sketchLines;
    const facts = read(text, add);
    return facts && { cells, ...facts };
  } catch {
    return null;
  }
}

function sketchRle(text, add) {
  const plain = text.replace(/^#.*/gm, "");
  const header = /x *= *(\d+) *, *y *= *(\d+)(?: *, *rule *= *(.+?)(?=$| +\S*[$!]))?/im.exec(plain);
  const rule = header?.[3] ?? "";
  let body = plain.slice(header ? header.index + header[0].length : 0).split("!")[0].replace(/\s/g, "");
  if (/^[\dBO$]+$/.test(body) && body.includes("O")) body = body.toLowerCase();
  if (/[^\dbo.$A-Xp-y]/.test(body)) return null;
  const position = /^#CXRLE.*Pos=(-?\d+),(-?\d+)/m.exec(text);
  const [left, top] = position ? [+position[1], +position[2]] : [0, 0];
  const marked = /history|super/i.test(rule);
  let [x, y] = [0, 0];
  for (const [, digits, tag] of body.matchAll(/(\d*)([p-y]?[A-X]|\D)/g)) {
    const count = +digits || 1;
    const dead = "b.$".includes(tag) || (marked && tag !== "o" && tag.charCodeAt(tag.length - 1) % 2 === 0);
    for (let i = 0; !dead && i < count; i++) add(left + x + i, top + y);
    [x, y] = tag === "$" ? [0, y + count] : [x + count, y];
  }
  return { rule, generation: /^#CXRLE.*Gen=(\d+)/m.exec(text)?.[1], placed: !!position };
}

/** Plaintext, Life 1.05 and 1.06, and apgcodes. */
function sketchLines(text, add) {
  let [left, y] = [0, 0];
  for (const line of text.split("\n").map((each) => each.trimEnd())) {
    const pair = /^(#P +)?(-?\d+) +(-?\d+)$/.exec(line);
    if (pair?.[1]) [left, y] = [+pair[2], +pair[3]];
    else if (pair) add(+pair[2], +pair[3]);
    else if (/^x[spq]\d+_[0-9a-z]+$/.test(line)) sketchCode(line.split("_")[1], add);
    else if (/^[.Oo*X]*$/.test(line)) [...line].forEach((mark, x) => mark === "." || add(left + x, y)), y++;
    else if (!/^[#!]/.test(line)) return null;
  }
  return {};
}

function sketchCode(code, add) {
  let [x, y] = [0, 0];
  for (const token of code.match(/y.|./g)) {
    if (token === "z") [x, y] = [0, y + 5];
    else if (token >= "w") x += token === "w" ? 2 : token === "x" ? 3 : 4 + parseInt(token[1], 36);
    else [0, 1, 2, 3, 4].forEach((row) => (parseInt(token, 36) >> row) & 1 && add(x, y + row)), x++;
  }
}

function sketchMacrocell(text, add) {
  const nodes = [null, ...text.split("\n").filter((line) => /^[.*$\d]/.test(line))];
  const visit = (node, x, y) => {
    if (/^\D/.test(node)) return node.split("$").forEach((row, j) => [...row].forEach((mark, i) => mark === "*" && add(x + i, y + j)));
    const [level, ...children] = node.trim().split(/\s+/).map(Number);
    children.forEach((child, quarter) => {
      const corner = [x + (quarter & 1) * 2 ** (level - 1), y + (quarter >> 1) * 2 ** (level - 1)];
      if (child) level === 1 ? add(...corner) : visit(nodes[child], ...corner);
    });
  };
  if (nodes.length > 1) visit(nodes.at(-1), 0, 0);
  return { rule: /^#R (.*)/m.exec(text)?.[1], generation: /^#G (\d+)/m.exec(text)?.[1] };
}

/** What a figure shows: `box` on the plane, and for the runtime, `view` from the corner of the cells' bounds. */
function stillView({ cells, rule, placed }, attributes, libraryView) {
  let [left, top, right, bottom] = cells.length ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 1, 1];
  for (const [x, y] of cells) [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  const [width, height] = [right - left, bottom - top];
  const grid = /(\d+)\*?(?:[+-]\d+)?(?: *[x×,] *(\d+))?/.exec(attributes.board ?? (attributes.rule ?? rule)?.split(":")[1] ?? "");
  const [across, down] = grid ? [+grid[1], +(grid[2] ?? grid[1])] : [0, 0];
  if (across && down) {
    const centred = (start, size, room) => start + (size >> 1) - (room >> 1);
    return { bounded: true, box: [placed ? -(across >> 1) : centred(left, width, across), placed ? -(down >> 1) : centred(top, height, down), across, down] };
  }
  const margin = Math.max(6, Math.floor(Math.max(width, height) / 6));
  const view = libraryView ?? [-margin, -margin, width + 2 * margin, height + 2 * margin];
  return { view: view.every(Number.isSafeInteger) ? view : null, box: [left + view[0], top + view[1], view[2], view[3]] };
}

/** Draws as the runtime's Fit will, so that the picture does not jump when it comes alive. */
function drawStill(canvas, cells, { box: [left, top, across, down], bounded }, lines) {
  const ratio = devicePixelRatio;
  const [width, height] = [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
  const room = Math.min((width - 20 * ratio) / across, (height - 20 * ratio) / down, 32 * ratio);
  if (!(room > 0)) return;
  const cell = room >= 1 ? Math.floor(room) : 2 ** Math.floor(Math.log2(room));
  const [x0, y0] = [(width >> 1) + Math.floor((-across / 2) * cell), (height >> 1) + Math.floor((-down / 2) * cell)];
  const [ax, ay, aw, ah] = bounded ? [x0, y0, across * cell, down * cell] : [0, 0, width, height];
  const context = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const paint = (colour) => (context.fillStyle = style.getPropertyValue(colour));
  paint("--board");
  context.fillRect(ax, ay, aw, ah);
  paint("--live");
  for (const [x, y] of cells) context.fillRect(x0 + Math.floor((x - left) * cell), y0 + Math.floor((y - top) * cell), Math.max(1, cell), Math.max(1, cell));
  paint("--lines");
  const thickness = Math.max(1, Math.floor(ratio * 0.75));
  for (let x = ax + ((x0 - ax) % cell); lines && cell >= 5 * ratio && x < ax + aw; x += cell) context.fillRect(x, ay, thickness, ah);
  for (let y = ay + ((y0 - ay) % cell); lines && cell >= 5 * ratio && y < ay + ah; y += cell) context.fillRect(ax, y, aw, thickness);
}
