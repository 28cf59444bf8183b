/** A worker that runs Python. The app and all the figures on a page share one; the console has its own. */
class Engine {
  static #shared;
  static get shared() { return (Engine.#shared ??= new Engine("host")); }

  #worker;
  #listeners = new Map();
  #boards = 0;
  #news = { progress: 0 };

  /** The role is the module of life.browser.worker to run. */
  constructor(role) {
    const script = new URL(`${APP}/worker.js`, SITE);
    // A worker must come from the page's own origin, but it may import from any.
    const source = script.origin === origin ? script : URL.createObjectURL(new Blob([`import ${JSON.stringify(script)}`], { type: "text/javascript" }));
    try {
      this.#worker = new Worker(source, { type: "module", name: role });
      this.#worker.onmessage = ({ data }) => ("board" in data ? this.#listeners.get(data.board)?.(data) : this.#tellAll(data));
      this.#worker.onerror = (event) => this.#tellAll({ failure: event.message || "its files could not be loaded" });
    } catch (error) {
      this.#tellAll({ failure: error.message });
    }
  }

  #tellAll(news) {
    this.#news = news;
    for (const listener of this.#listeners.values()) listener(news);
  }

  /** Open a board. The listener hears of progress and failure, and gets the board's own messages. */
  connect(listener, canvas) {
    const board = this.#boards++;
    const send = (text, data) => this.#worker?.postMessage({ board, text, data }, data ? [data] : []);
    this.#listeners.set(board, listener);
    queueMicrotask(() => listener(this.#news));
    if (canvas) {
      const offscreen = canvas.transferControlToOffscreen();
      this.#worker?.postMessage({ board, canvas: offscreen }, [offscreen]);
    }
    const command = (name, details) => send(JSON.stringify({ do: name, ...details }));
    const resize = (entry) => {
      const box = canvas.getBoundingClientRect();
      const exact = entry?.devicePixelContentBoxSize?.[0];
      // Where the pixel ratio is emulated, the "exact" size is in CSS pixels.
      const [width, height] = exact && Math.abs(exact.inlineSize - box.width * devicePixelRatio) < 2
        ? [exact.inlineSize, exact.blockSize]
        : [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
      if (width && height) command("resize", { width, height, ratio: devicePixelRatio });
    };
    const observer = new ResizeObserver(([entry]) => resize(entry));
    const onZoom = () => canvas && resize();
    if (canvas) {
      resize();
      observer.observe(canvas);
      addEventListener("resize", onZoom);
    }
    const close = () => {
      observer.disconnect();
      removeEventListener("resize", onZoom);
      this.#listeners.delete(board);
      command("close");
    };
    return { send, command, close };
  }

  terminate() { this.#worker?.terminate(); }
}
