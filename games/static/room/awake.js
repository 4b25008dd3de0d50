// Keeps the screen on for one who has a seat, or waits for one or for an event's next round. A watcher's sleeps as usual.
import { keepAwake } from "../common/wake-lock.js";
import { hasClaim } from "./seating/lounge.js";

export class Awake {
  constructor(game) {
    this.game = game;
  }

  render(state) {
    const { table, seats, you, sheet } = state;
    const { viewer } = this.game;
    const present = seats[you] ? !seats[you].left : state.turn_in_line != null || hasClaim(state, viewer);
    // An entrant whose table has finished is called to the next from this page.
    const awaitsRound = Boolean(table.event) && sheet.totals.some(({ name }) => name === viewer);
    keepAwake(table.phase === "closed" ? awaitsRound : present);
  }
}
