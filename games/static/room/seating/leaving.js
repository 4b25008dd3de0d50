// Getting up from the table, with a warning of what it costs in mid-hand.
import { split } from "../../cards/cards.js";
import { byId, setText } from "../../common/dom.js";
import { holdTaps } from "../../common/steady.js";
import { fill, number } from "../../common/words.js";
import { amount, scoringOf } from "../../table/scoring.js";
import { isLive } from "../../table/view.js";
import { hasClaim } from "./lounge.js";

// The daily deal waits for a player who leaves.
const isPlaying = ({ hand, seats, you, table }) => !table.daily && isLive(hand) && hand.seat != null && you != null && !seats[you].left;

const costsSomething = (state) => isPlaying(state) || Boolean(state.table.event && !state.sheet.over && state.you != null && !state.seats[state.you].left);

function warning({ hand, table, seats, you }) {
  if (table.event) return gettext("If you leave and a hand is dealt without you, this round counts as missed: you get its lowest score.");
  if (table.set_aside) {
    return hand.stake
      ? gettext("You can sit elsewhere at once. Your wager comes back if staff void this hand. If the fault passes instead, the hand goes on without you and you pay for it.")
      : gettext("You can sit elsewhere at once. If the fault passes, the hand goes on without you and still counts on the score sheet.");
  }
  if (seats[you].place != null) {
    const kept = gettext("Your place in this hand is decided, and leaving does not change it. You give up your seat.");
    return hand.stake ? [kept, gettext("Your chips are settled when the hand ends.")].join(" ") : kept;
  }
  const scoring = scoringOf(hand);
  const loss = scoring.losses[split(hand.cards).length];
  if (!hand.stake) {
    return fill(
      gettext("If you leave now your turns are skipped, and the hand still counts on the score sheet: you lose about %(amount)s, plus any 2s and bombs you hold."),
      { amount: amount(loss, scoring) },
    );
  }
  return fill(
    gettext("If you leave now you can sit elsewhere at once, but your turns here are skipped and you still pay for the hand: about %(chips)s chips, plus any 2s and bombs you hold. Your wager stays until it ends."),
    { chips: number(Math.min(loss * hand.stake, hand.wager)) },
  );
}

export class Leaving {
  constructor(game) {
    this.game = game;
    for (const id of ["leave", "to-lobby"]) byId(id).addEventListener("click", (event) => this.#depart(event));
    byId("leave-now").addEventListener("click", () => this.#leaveNow());
    byId("leave-later").addEventListener("click", () => game.ask("leave", { after_hand: true }));
    byId("stay").addEventListener("click", () => game.state.seats[game.state.you]?.leaving && game.ask("stay"));
  }

  /** With no seat to give up, or no line to say so on, the link just leads to the lobby. */
  #depart(event) {
    const { state, viewer } = this.game;
    if (!state || !this.game.isOnline() || (state.you == null && state.turn_in_line == null && !hasClaim(state, viewer))) return;
    if (state.seats[state.you]?.left) return;
    event.preventDefault();
    if (costsSomething(state)) byId("leaving").showModal();
    else this.#leaveNow();
  }

  async #leaveNow() {
    const reply = await this.game.ask("leave");
    if (reply.type === "ok" || reply.code === "not_seated") location.assign(byId("leave").href);
  }

  render(state) {
    byId("leave-later").hidden = state.table.set_aside || !isPlaying(state);
    if (costsSomething(state)) {
      // Other words move the buttons under them.
      if (byId("leaving").open && byId("leaving-cost").textContent !== warning(state)) holdTaps(byId("leaving"));
      setText(byId("leaving-cost"), warning(state));
    } else if (byId("leaving").open) {
      byId("leaving").close();
      holdTaps(this.game.room);
    }
  }
}
