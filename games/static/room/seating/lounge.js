// Between hands, and for those who watch: sitting down, getting ready, starting.
import { byId, redraw, setText } from "../../common/dom.js";
import { setShown } from "../../common/steady.js";
import { fill } from "../../common/words.js";
import { sendReady } from "../../fairness/seeds.js";
import { isLive } from "../../table/view.js";
import { flash } from "../notices.js";
import { drawTerms } from "./terms.js";

const LONELY_MS = 6000;

/** Reads ?start=1 and ?quick=1 once, so that a reload or a shared link does not repeat them. */
function takeArrival() {
  const query = new URLSearchParams(location.search);
  history.replaceState(null, "", location.pathname);
  return { quick: query.get("quick") === "1", eager: query.get("quick") === "1" || query.get("start") === "1" };
}

export const hasRoom = ({ seats }) => seats.some((player) => !player || (player.bot && !player.claimed_by));
export const hasClaim = ({ seats }, name) => seats.some((player) => player?.claimed_by === name);
export const mayAddBot = ({ table, you, seats }) =>
  you != null && table.host === you && table.bots_allowed && seats.includes(null);

function whyNoStart({ seats, you }) {
  if (!seats[you].ready) return gettext("Get ready first.");
  if (seats.filter((player) => player?.ready).length < 2) return gettext("At least two players must be ready.");
  return null;
}

export class Lounge {
  #arrival = takeArrival();
  #lonely = false;
  #readying = false;
  /** Why sitting was last refused, when the way out is the lobby. */
  #obstacle = null;

  constructor(game) {
    this.game = game;
    byId("sit").addEventListener("click", () => this.sit());
    byId("ready").addEventListener("click", () => this.ready());
    byId("start").addEventListener("click", () => this.#start());
    byId("fill").addEventListener("click", () => game.ask("add_bot", { fill: true }));
    if (!this.#arrival.quick) return;
    setTimeout(() => {
      this.#lonely = true;
      game.refresh();
    }, LONELY_MS);
  }

  async sit(seat) {
    const reply = await this.game.ask("sit", { seat });
    this.#obstacle = ["insufficient_funds", "already_seated"].includes(reply.code) ? reply.code : null;
    this.game.refresh();
  }

  async ready() {
    if (this.#readying) return;
    this.#readying = true;
    await sendReady(this.game);
    this.#readying = false;
  }

  #start() {
    const obstacle = whyNoStart(this.game.state);
    if (obstacle) flash(obstacle);
    else this.game.ask("start");
  }

  #isBroke({ table, you, balance }) {
    if (you == null) return this.#obstacle === "insufficient_funds";
    // Until the hand is settled, the balance lacks the wager.
    return table.phase === "waiting" && balance < table.stake * Number(this.game.room.dataset.minStakes);
  }

  #offersBots(state) {
    return this.#lonely && mayAddBot(state) && state.seats.filter(Boolean).length === 1;
  }

  render(state) {
    const { table, seats, you, hand } = state;
    const me = seats[you];
    const open = table.phase !== "closed";
    const between = open && !isLive(hand);
    const broke = this.#isBroke(state);
    const offer = between && me?.ready && this.#offersBots(state);
    const shown = {
      sit: open && !me && hasRoom(state) && !hasClaim(state, this.game.viewer),
      ready: between && me && !me.ready && !broke,
      // Grey until it can be used, so that it never springs up under the host's finger.
      start: between && me && table.host === you && !broke && !offer,
      fill: offer,
      "to-lobby": !me || broke,
      invite: open,
      "add-bot": open && mayAddBot(state),
    };
    for (const [id, visible] of Object.entries(shown)) setShown(byId(id), Boolean(visible));
    byId("start").setAttribute("aria-disabled", Boolean(me && whyNoStart(state)));
    setText(byId("ready"), hand?.seat != null ? pgettext("button", "Next hand") : pgettext("button", "Ready"));
    for (const id of ["terms", "settings-terms"]) {
      redraw(byId(id), [table.stake, table.turn_seconds, table.house_rules], () => drawTerms(table));
    }
    if (this.#arrival.eager) {
      this.#arrival.eager = false;
      if (shown.ready) this.ready();
    }
  }

  advice(state) {
    const { table, seats, you, hand } = state;
    const me = seats[you];
    if (this.#isBroke(state)) return { tone: "bad", text: gettext("Too few chips here. The lobby has lower stakes and daily relief.") };
    if (table.phase === "closed") return { text: gettext("This table has closed.") };
    if (hasClaim(state, this.game.viewer)) return { text: gettext("You take a bot's seat after this hand") };
    if (!me && this.#obstacle) return { tone: "bad", text: gettext("You are seated at another table") };
    if (!me) return { title: gettext("You are watching"), text: hasRoom(state) ? "" : gettext("the table is full") };
    if (me.left) return { text: gettext("You have left this hand") };
    if (isLive(hand)) return { text: gettext("You play from the next hand") };
    if (me.ready_by != null && !me.ready) {
      const seconds = Math.max(0, Math.ceil(me.ready_by - this.game.now()));
      return { tone: "turn", title: gettext("Get ready to keep your seat"), count: fill(gettext("%(seconds)s s"), { seconds }) };
    }
    if (this.#offersBots(state)) return { text: gettext("Nobody has come yet. Play with bots?") };
    if (seats.filter(Boolean).length < 2) return { text: gettext("Waiting for another player") };
    if (!me.ready) return { text: gettext("The deal starts when everyone is ready") };
    const names = seats.filter((player) => player && !player.ready).map((player) => player.name).join(", ");
    return { text: names ? fill(gettext("Waiting for %(names)s"), { names }) : gettext("Dealing…") };
  }
}
