// Keeps the screen on for one who has a seat or waits for one. A watcher's screen sleeps as usual.
import { hasClaim } from "./seating/lounge.js";

export class Awake {
  #wanted = false;
  /** The promise of a lock, or of nothing if the browser refused. */
  #request = null;
  #lost = false;

  constructor(game) {
    this.game = game;
    // A hidden page loses its lock, and Safari may grant one only after a tap.
    for (const type of ["visibilitychange", "click"]) document.addEventListener(type, () => this.#lost && this.#update());
  }

  render(state) {
    const me = state.seats[state.you];
    const present = me ? !me.left : state.turn_in_line != null || hasClaim(state, this.game.viewer);
    const wanted = present && state.table.phase !== "closed";
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#update();
  }

  #update() {
    this.#request?.then((lock) => lock?.release());
    this.#request = null;
    this.#lost = document.hidden;
    if (!this.#wanted || document.hidden || !navigator.wakeLock) return;
    const lose = () => {
      if (this.#request === request) this.#lost = true;
    };
    const request = navigator.wakeLock.request("screen").then((lock) => {
      lock.addEventListener("release", lose);
      return lock;
    }, lose);
    this.#request = request;
  }
}
