// The end of a hand: a pause to see the winning play, then the bill.
import { byId, redraw, setText } from "../common/dom.js";
import { setShown } from "../common/steady.js";
import { fill } from "../common/words.js";
import { drawBill } from "../table/bill.js";

const PAUSE_MS = 1900;
const INSTANT_WIN_PAUSE_MS = 3200;

export function headline({ result, names }, viewer) {
  if (names[result.winner] === viewer) return gettext("You win!");
  return fill(gettext("%(name)s wins"), { name: names[result.winner] });
}

export class Result {
  /** True while the winning play is on show. */
  pausing = false;
  /** True from the end of a hand that the viewer saw or played until they are ready for the next. */
  isFresh = false;
  #open = false;
  #ended = null;

  constructor(game) {
    this.game = game;
    byId("result-close").addEventListener("click", () => this.show(false));
    byId("last-result").addEventListener("click", () => this.show(true));
  }

  show(open) {
    this.#open = open;
    this.game.refresh();
    byId(open ? "result-close" : "last-result").focus();
  }

  /** Follows the states, before they are drawn. */
  follow(before, { hand, seats, you }) {
    if (!hand?.result) {
      this.#open = this.isFresh = this.pausing = false;
      clearTimeout(this.timer);
    } else if (hand.id !== this.#ended) {
      this.#ended = hand.id;
      this.#open = this.isFresh = Boolean(before) || (hand.seat != null && !seats[you]?.ready);
      if (before) this.#pause(hand.result.instant_win ? INSTANT_WIN_PAUSE_MS : PAUSE_MS);
    } else if (seats[you]?.ready && !before.seats[you]?.ready) {
      this.#open = this.isFresh = false;
    }
  }

  #pause(delay) {
    this.pausing = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.pausing = false;
      this.game.refresh();
    }, delay);
  }

  render({ hand, seats }) {
    const shown = this.#open && !this.pausing;
    setShown(byId("result"), shown);
    setShown(byId("last-result"), Boolean(hand?.result));
    if (!shown) return;
    setText(byId("result-title"), headline(hand, this.game.viewer));
    byId("result-hand").href = byId("result-hand").dataset.url.replace(/0{32}/, hand.id);
    byId("result-hand").hidden = !hand.result.chips;
    const bots = hand.names.map((name, seat) => (seats[seat]?.name === name ? seats[seat]?.bot : null));
    // By name, because one who leaves after the hand has no seat by now.
    const you = hand.names.indexOf(this.game.viewer);
    redraw(byId("result-bill"), [hand.id, hand.result], () => [drawBill(hand, { you, bots })]);
  }
}
