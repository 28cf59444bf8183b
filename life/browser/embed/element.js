/* <life-board>: docs/embedding.md is its manual. */
const SOURCES = ["pattern", "src", "rule", "board", "speed", "follow", "grid", "loop"];
const LARGEST_SKETCH = 4_000_000;
const LARGEST_LINKED_FILE = 500_000;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let library;

async function fetched(url) {
  const response = await fetch(url).catch(() => { throw new Error(`${url} could not be fetched. It may be offline, or closed to this site.`); });
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status}).`);
  return response;
}

async function readLibrary(folder) {
  const response = await fetched(new URL("figures.json", folder));
  return response.json().catch(() => { throw new Error("The library of patterns is damaged."); });
}

async function libraryEntry(name) {
  library ??= loadFromRelease(readLibrary).catch((error) => {
    library = null; // so that the next figure tries again
    throw error;
  });
  const { names, patterns } = await library;
  const key = name.toLowerCase().replace(/&/g, "and").replace(/[^a-z0-9]/g, "");
  return Object.hasOwn(names, key) ? patterns[names[key]] : null;
}

/** The start of a file as text: enough to sketch it, or nothing if there is more. */
async function sketchableText(bytes) {
  let stream = new Blob([bytes]).stream();
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) stream = stream.pipeThrough(new DecompressionStream("gzip"));
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part; !(part = await reader.read()).done; ) if ((text += part.value).length > LARGEST_SKETCH) return reader.cancel().then(() => "?");
  return text;
}

function base64(bytes) {
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192) binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return btoa(binary).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}

class LifeBoard extends HTMLElement {
  static observedAttributes = [...SOURCES, "theme", "controls", "autoplay"];
  static Engine = Engine;

  #link; // to the worker's board, once the figure has woken
  #loaded; // a promise of what to open
  #picture;
  #wanted = null; // true or false once someone has chosen; until then, autoplay decides
  #near = false;
  #visible = false;
  #running = false;
  #failed = false;
  #stepping = [];
  #watchers;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(FIGURE_CSS);
    this.attachShadow({ mode: "open" }).innerHTML = FIGURE_HTML;
    this.shadowRoot.adoptedStyleSheets = [sheet];
    const toggle = () => (this.playing ? this.pause() : this.play());
    this.#part("play").onclick = toggle;
    this.#part("step").onclick = () => this.step();
    this.#part("reset").onclick = () => this.reset();
    this.#listenForEdits(this.#part("stage"), toggle);
  }

  #part(name) { return this.shadowRoot.querySelector(`.${name}`); }

  #on(name) { return this.hasAttribute(name) && !/^(false|off|no|none|0)$/.test(this.getAttribute(name)); }

  #off(name) { return this.hasAttribute(name) && !this.#on(name); }

  get generation() { return Number(this.getAttribute("generation")); }

  get population() { return Number(this.getAttribute("population")); }

  get playing() {
    return !this.#failed && (this.#wanted ?? (this.#on("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches));
  }

  play() { this.#choose(true); }

  pause() { this.#choose(false); }

  /** Resolves when the new generation is showing. */
  async step(count = 1) {
    if (!Number.isSafeInteger(count) || count < 0) throw new RangeError("step() takes a whole number of generations.");
    this.pause();
    if (await this.#command("step", { count })) await new Promise((done) => (this.#stepping.push(done), this.#link.command("acknowledge")));
  }

  reset() {
    this.pause();
    if (this.#link) this.#command("reset");
  }

  #choose(playing) {
    this.#wanted = playing;
    this.#update();
  }

  connectedCallback() {
    const watch = (margin, note) => new IntersectionObserver((entries) => (note(entries.at(-1).isIntersecting), this.#update()), { rootMargin: margin });
    this.#watchers = [watch("300px", (near) => (this.#near = near)), watch("0px", (visible) => (this.#visible = visible)), new ResizeObserver(() => this.#drawStill())];
    for (const watcher of this.#watchers) watcher.observe(this);
    const text = new MutationObserver(() => this.#load());
    text.observe(this, { childList: true, characterData: true, subtree: true });
    this.#watchers.push(text, { disconnect: () => systemIsDark.removeEventListener("change", this.#restyle) });
    systemIsDark.addEventListener("change", this.#restyle);
    this.#restyle();
    this.#load();
  }

  disconnectedCallback() {
    for (const watcher of this.#watchers) watcher.disconnect();
    this.#watchers = null;
    this.#near = this.#visible = false;
    this.#sleep();
  }

  attributeChangedCallback(name, before, now) {
    if (!this.#watchers || before === now) return;
    if (name === "speed" && this.#link && !this.#failed) this.#command("figure_speed", { text: now ?? "10" });
    else if (SOURCES.includes(name)) this.#load();
    this.#restyle();
    this.#update();
  }

  #restyle = () => {
    const theme = this.getAttribute("theme");
    const dark = theme === "dark" || (theme !== "light" && systemIsDark.matches);
    this.#part("figure").classList.toggle("dark", dark);
    this.#part("figure").classList.toggle("bare", this.#off("controls"));
    this.#link?.command("appearance", { dark });
    this.#drawStill();
  };

  #sleep() {
    this.#link?.close();
    this.#link = null;
    this.#running = false;
    this.#part("live")?.remove();
    this.#part("still").hidden = false;
    for (const done of this.#stepping.splice(0)) done();
  }

  #load() {
    this.#sleep();
    this.#fail("");
    // Waiting a moment lets the parser finish the element's text.
    const loaded = (this.#loaded = new Promise((go) => setTimeout(go)).then(() => this.#loaded === loaded && this.#read()).then(
      (figure) => this.#loaded === loaded && this.#showStill(figure),
      (error) => this.#loaded === loaded && this.#fail(error.message),
    ));
    loaded.then(() => this.#update());
  }

  async #read() {
    const link = Object.fromEntries(["rule", "board", "speed"].map((name) => [name, this.getAttribute(name)]).filter(([, value]) => value));
    const [name, src] = [this.getAttribute("pattern"), this.getAttribute("src")];
    this.shadowRoot.querySelector("a").href = SITE;
    if (src && !name) {
      const bytes = new Uint8Array(await (await fetched(src)).arrayBuffer());
      return { link: { ...link, file: base64(bytes) }, text: await sketchableText(bytes).catch(() => "?"), src };
    }
    const text = name || this.textContent;
    const isName = /^[\p{L}\d '’&.-]{1,60}$/u.test(text.trim()) && /[ac-n]/i.test(text);
    const entry = isName && (await libraryEntry(text));
    if (isName && !entry) throw new Error(`The library has no pattern named “${text.trim()}”.`);
    return { link: { ...link, pattern: entry ? entry.slug : text.trim() && text }, text: entry ? entry.rle : text, entry };
  }

  #showStill({ link, text, entry, src }) {
    const drawn = sketch(text);
    const view = drawn && stillView(drawn, link, entry?.view);
    const tooLong = link.file?.length > LARGEST_LINKED_FILE;
    this.shadowRoot.querySelector("a").href = tooLong ? new URL(src, location) : `${SITE}#${new URLSearchParams(link)}`;
    this.#picture = drawn && [drawn.cells, view];
    this.#part("figure").ariaLabel = this.#part("still").ariaLabel = `Game of Life: ${entry?.name ?? /^#N (.*)/m.exec(text)?.[1] ?? "a pattern"}`;
    this.#drawStill();
    if (drawn) this.#showCounts(drawn.generation ?? "0", String(drawn.cells.length));
    else this.#note("No preview: this pattern is too large or could not be read. Press play to try it.");
    const follow = this.hasAttribute("follow") ? this.#on("follow") : !!entry?.follow;
    return { link, view: view?.view ?? null, follow, lines: !this.#off("grid"), loop: this.getAttribute("loop") ?? "" };
  }

  #drawStill() {
    const still = this.#part("still");
    if (!this.#picture) still.width = 0;
    else if (!still.hidden) drawStill(still, ...this.#picture, !this.#off("grid"));
  }

  #showCounts(generation, population) {
    for (const [name, digits] of Object.entries({ generation, population })) {
      this.setAttribute(name, digits);
      this.#part(name).textContent = BigInt(digits).toLocaleString("en");
    }
  }

  #note(text, error = false) {
    this.#part("note").textContent = text;
    this.#part("note").classList.toggle("error", error);
  }

  #fail(message) {
    this.#failed = !!message;
    this.#note(message, true);
    this.#part("figure").classList.toggle("failed", this.#failed);
    for (const button of this.shadowRoot.querySelectorAll("button")) button.disabled = this.#failed;
    if (!message) return;
    this.#sleep();
    this.#update();
    this.dispatchEvent(new CustomEvent("error", { detail: { message } }));
  }

  #update() {
    this.#part("play").ariaLabel = this.#part("play").title = this.playing ? "Pause" : "Start";
    if (this.playing && this.#near && !this.#link) this.#wake().then((awake) => awake && this.#update());
    const due = this.playing && this.#visible;
    if (this.#link && due !== this.#running) this.#link.command((this.#running = due) ? "start" : "pause");
  }

  async #wake() {
    const loaded = this.#loaded;
    const figure = await loaded;
    if (loaded !== this.#loaded) return this.#wake();
    if (!figure || this.#failed || !this.isConnected) return false;
    if (this.#link) return true;
    const canvas = Object.assign(document.createElement("canvas"), { className: "live", role: "img", ariaLabel: this.#part("still").ariaLabel });
    this.#part("still").after(canvas);
    try {
      const link = (this.#link = Engine.shared.connect((message) => this.#link === link && this.#hear(message), canvas));
    } catch (error) {
      this.#hear({ failure: error.message });
      return false;
    }
    this.#restyle();
    this.#link.command("open_figure", figure);
    return true;
  }

  async #command(name, details) {
    if (!this.#link && !(await this.#wake())) return false;
    this.#link.command(name, details);
    return true;
  }

  #hear({ progress, failure, text }) {
    if (failure) return this.#fail(`This figure cannot run here: ${failure.replace(/\.$/, "")}.`);
    if (!text) return progress < 1 && this.#note(`Loading… ${Math.floor(progress * 100)}%`);
    const { status, events } = JSON.parse(text);
    const problem = events.find((event) => event.error);
    if (problem?.error === "open_figure") return this.#fail(problem.text);
    if (events.some(({ event }) => event === "awake")) {
      this.#part("still").hidden = true;
      this.#note("");
    }
    if (problem) this.#note(problem.text, true), this.pause();
    if ("generation" in status || "population" in status) {
      this.#showCounts(status.generation ?? this.getAttribute("generation"), status.population ?? this.getAttribute("population"));
      this.dispatchEvent(new CustomEvent("frame", { bubbles: true, detail: { generation: this.generation, population: this.population } }));
    }
    for (const { event } of events) if (event === "acknowledged") this.#stepping.shift()?.();
  }

  /** A mouse draws. A finger only taps, so that a swipe always scrolls the page. */
  #listenForEdits(stage, toggle) {
    const at = (event) => {
      const box = stage.getBoundingClientRect();
      return { x: (event.clientX - box.x) * devicePixelRatio, y: (event.clientY - box.y) * devicePixelRatio };
    };
    let drawing = false;
    stage.onpointerdown = (event) => {
      drawing = this.#on("editable") && event.pointerType === "mouse" && event.button === 0;
      if (!drawing) return;
      stage.setPointerCapture(event.pointerId);
      this.#command("pointer_down", { pointer: 0, ...at(event) });
    };
    stage.onpointermove = (event) => drawing && event.buttons && this.#command("pointer_move", { pointer: 0, points: [Object.values(at(event))] });
    stage.onpointerup = stage.onpointercancel = () => drawing && this.#command("pointer_up", { pointer: 0 });
    stage.onclick = (event) => (this.#on("editable") ? drawing || this.#command("toggle_at", at(event)) : toggle());
  }
}

customElements.define("life-board", LifeBoard);
