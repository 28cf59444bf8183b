/** One figure's line to whichever engine plays it: the small player, and from when it is outgrown, the full one. */
class Relay {
  // These hold until they are sent again, so the full engine is told the last of each.
  static #LASTING = ["appearance", "figure_colours", "figure_speed", "figure_options"];

  #stage; #listener;
  #opening;
  #small; #full; // each a link with its canvas
  #held = []; // commands, while neither can take them
  #lasting = new Map();
  #outgrown = false; #stuck = false; #allowed = false; #closed = false;

  /** The listener hears of reports, of failure, and of progress while the figure waits for the full engine. */
  constructor(stage, listener) {
    [this.#stage, this.#listener] = [stage, (news) => this.#closed || listener(news)];
  }

  open(opening, text) {
    if (this.#closed) return;
    this.#opening = opening;
    this.#small = this.#connect(Engine.small, (news) => this.#hearSmall(news));
    const { pattern, file, ...rest } = opening.link;
    this.#small?.command("open_figure", { ...opening, link: file === undefined ? rest : { ...rest, file: "" } }, text);
    this.#sendHeld();
  }

  command(name, details) {
    if (Relay.#LASTING.includes(name)) this.#lasting.set(name, details);
    if (this.#held) this.#held.push([name, details]);
    else (this.#small ?? this.#full)?.command(name, details);
  }

  /** The full engine is megabytes, so it is not loaded for a figure that nobody has come near. */
  allowEngine() {
    this.#allowed = true;
    if (this.#outgrown) this.#full ??= this.#connect(Engine.shared, (news) => this.#hearFull(news));
  }

  close() {
    this.#closed = true;
    for (const link of [this.#small, this.#full]) link?.close();
  }

  #connect(engine, hear) {
    const canvas = Object.assign(document.createElement("canvas"), { ariaHidden: true });
    this.#stage.prepend(canvas);
    try {
      return { canvas, ...engine.connect(hear, canvas) };
    } catch (error) {
      queueMicrotask(() => this.#listener({ failure: error.message }));
    }
  }

  #sendHeld() {
    const held = this.#held;
    this.#held = null;
    for (const [name, details] of held) this.command(name, details);
  }

  #hearSmall({ failure, text }) {
    if (failure) this.#listener({ failure });
    if (!text) return;
    for (const event of this.#report(text, this.#small)) {
      if (event.event === "handed_over") this.#takeOver(event);
      if (event.event !== "outgrown") continue;
      [this.#outgrown, this.#stuck] = [true, event.stuck];
      if (this.#full?.failure) this.#listener(this.#full);
      else if (this.#allowed) this.allowEngine();
    }
  }

  #hearFull({ progress, failure, text }) {
    const needed = this.#stuck || this.#held || !this.#small; // otherwise the small player goes on, if slowly
    if (text) this.#report(text, this.#full);
    else if (failure) needed ? this.#listener({ failure }) : (this.#full.failure = failure);
    else if (progress < 1) needed && this.#listener({ progress });
    else if (this.#small && !this.#held) {
      this.#small.command("hand_over");
      this.#held = [];
    }
  }

  #takeOver({ played, unserved }) {
    this.#small.close();
    this.#small = null;
    const opening = ["open_figure", { ...this.#opening, played }];
    this.#held.unshift(opening, ...this.#lasting, ...unserved.map(({ do: name, ...details }) => [name, details]));
    this.#sendHeld();
  }

  #report(text, { canvas }) {
    const report = JSON.parse(text);
    for (const { event, error } of report.events) {
      this.#lasting.delete(error);
      // Two frames, so that the new picture is on screen before the old ones go.
      if (event === "awake") requestAnimationFrame(() => requestAnimationFrame(() => { while (canvas.nextElementSibling?.matches("canvas")) canvas.nextElementSibling.remove(); }));
    }
    this.#listener(report);
    return report.events;
  }
}
