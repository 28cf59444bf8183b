/** A figure's slider. It spans the loop, or else the generations seen so far, and at least the first hundred. */
class Scrubber {
  static #PLACES = 1000n;
  static #SHORTEST = 100n;

  #input;
  #earliest = 0n; #furthest = 0n; #span = Scrubber.#SHORTEST;
  #moving = false; #again = false; #pressed = false;

  /** `goTo` gives a promise. Places that are passed while one is awaited are skipped. */
  constructor(input, goTo) {
    this.#input = input;
    input.onpointerdown = () => (this.#pressed = true);
    input.onpointerup = input.onpointercancel = input.onchange = () => (this.#pressed = false);
    input.oninput = async () => {
      this.#again = true;
      if (this.#moving) return;
      for (this.#moving = true; this.#again; ) {
        this.#again = false;
        await goTo(this.#earliest + (BigInt(input.value) * this.#span) / BigInt(input.max)).catch(() => {});
      }
      this.#moving = false;
    };
  }

  forget() { this.#furthest = 0n; }

  show(generation, earliest, loop) {
    const largest = (a, b) => (a > b ? a : b);
    const [input, elapsed] = [this.#input, generation - earliest];
    this.#earliest = earliest;
    this.#furthest = largest(this.#furthest, elapsed);
    this.#span = largest(this.#furthest, loop || Scrubber.#SHORTEST);
    const places = this.#span < Scrubber.#PLACES ? this.#span : Scrubber.#PLACES;
    if (!this.#moving && !this.#pressed) Object.assign(input, { max: places, value: (elapsed * places) / this.#span });
    input.style.setProperty("--done", `${(100 * input.value) / input.max}%`);
    input.ariaValueText = `generation ${generation}`;
  }
}
