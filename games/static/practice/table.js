// The table's own parts without a socket or a clock. The server judges each move, and says what the others reply.
import { cardLabel, split } from "../cards/cards.js";
import { nameOf } from "../cards/combinations.js";
import { byId, setText } from "../common/dom.js";
import { preferences } from "../common/preferences.js";
import { holdTaps } from "../common/steady.js";
import { fill, parseNamed } from "../common/words.js";
import { announce } from "../table/announcer.js";
import { setUpBanners } from "../table/banners.js";
import { setUpOpening } from "../table/dialogs.js";
import { flash } from "../table/flash.js";
import { whyGrey } from "../table/hand/advice.js";
import { Hand } from "../table/hand/hand.js";
import { isListed, Selection } from "../table/hand/selection.js";
import { Showdown } from "../table/showdown.js";
import { playSound } from "../table/sounds.js";
import { drawBill } from "../board/bill.js";
import { TableView } from "../board/view.js";

export const start = parseNamed(byId("start").textContent);

/** The server's answer, or an `error` and a `message` if none came. */
export async function fetchAnswer(url, request) {
  try {
    return parseNamed(await (await fetch(url, request)).text());
  } catch {
    return { error: "unavailable", message: gettext("No answer from the server. Try again.") };
  }
}

/** Sends a list of names and values to the page's judge, or to another `url`. */
export function post(fields, url = byId("room").dataset.judge) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]");
  return fetchAnswer(url, {
    method: "POST",
    body: new URLSearchParams([[token.name, token.value], ...fields]),
  });
}

/** Whether the page was reloaded or gone back to, and not reached by a link. */
export function isReturning() {
  const [{ type } = {}] = performance.getEntriesByType("navigation");
  return type !== "navigate" || Boolean(document.wasDiscarded);
}

/** Each page of practice extends it. */
export class PracticeTable {
  /** Whether the player is to choose now. */
  asking = false;
  replyMs = 700;
  /** Whether the hand follows the player's choice of sorting. */
  sortable = false;
  /** Whether a hand ends with the others' cards turned over. */
  showsLeftovers = true;

  constructor() {
    const room = (this.room = byId("room"));
    [this.state] = start.states;
    this.view = new TableView(byId("stage"));
    this.showdown = new Showdown(this.view);
    this.selection = new Selection(() => this.render());
    this.hand = new Hand(byId("hand"), this.selection, (card) => this.#tap(card));
    byId("play").addEventListener("click", () => this.#choose("play"));
    byId("pass").addEventListener("click", () => this.#choose("pass"));
    byId("hint").addEventListener("click", () => this.asking && this.hint());
    byId("hand").addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      byId("play").click();
    });
    document.addEventListener("keydown", () => room.classList.add("uses-keys"));
    document.addEventListener("pointerdown", () => room.classList.remove("uses-keys"));
    setUpBanners();
    setUpOpening();
    this.view.render(this.state);
  }

  /**
   * @param {string} action The cards, or "pass".
   * @returns {Promise<unknown>}
   */
  async move(action) {
    throw new Error(`This page does not say how to judge ${action}.`);
  }

  hint() {
    throw new Error("This page has no hints.");
  }

  setMode(mode) {
    this.room.dataset.mode = mode;
    this.room.querySelectorAll(`.actions.in-${mode}`).forEach(holdTaps);
  }

  say(text, waiting = false) {
    setText(byId("coach"), text);
    byId("coach").classList.toggle("is-waiting", waiting);
  }

  ask(prompt) {
    this.asking = true;
    this.say(prompt);
    this.render();
  }

  render() {
    const { state } = this;
    const held = split(state.hand.cards);
    this.selection.keepOnly(held);
    this.view.render(state, { showdown: this.showdown.isOn });
    this.hand.render(held, { grouped: this.sortable && preferences.grouped, useful: null, sent: [] });
    this.room.classList.toggle("is-my-turn", this.asking);
    for (const name of ["hint", "pass", "play"]) byId(name).setAttribute("aria-disabled", !this.#can(name));
  }

  /** Picks up the cards of an action, or says that it is a pass. */
  suggest(action) {
    flash(action === "pass" ? gettext("Hint: pass") : "");
    this.selection.set(action === "pass" ? [] : split(action));
  }

  /** Shows each state in turn, with time to take it in. The player need not wait for their own turn. */
  async follow(states) {
    for (const [index, state] of states.entries()) {
      const ending = this.showsLeftovers && state.hand.result && this.showdown.play(state.hand.result);
      if (ending) this.setMode("showdown");
      this.#show(state);
      const yours = index === states.length - 1 && state.hand.turn === state.you;
      if (!yours) await (ending || new Promise((resolve) => setTimeout(resolve, this.replyMs)));
    }
  }

  /** What is said of an action while the player waits. */
  describe(seat, action) {
    const name = this.state.hand.names[seat];
    return action === "pass"
      ? fill(gettext("%(name)s passed."), { name })
      : `${name}: ${nameOf(split(action))}`;
  }

  /** Lays a sheet over the table, with the buttons that lead on from it. */
  conclude(title, content, words) {
    setText(byId("result-title"), title);
    byId("result-bill").replaceChildren(content);
    byId("result").hidden = byId("after").hidden = false;
    byId("result-bill").scrollTop = 0;
    this.setMode("lounge");
    this.view.render(this.state);
    this.say(words);
    byId("after").querySelector(".primary").focus();
  }

  showBill(words) {
    const { hand, seats, you } = this.state;
    const options = { you, bots: seats.map((player) => player?.bot), short: true };
    const won = hand.result.winner === you;
    this.conclude(won ? gettext("You win!") : gettext("The bill"), drawBill(hand, options), words);
    if (won) playSound("win");
  }

  /** Clears the table for another try, or for another position. */
  reset(state = start.states[0]) {
    this.state = state;
    this.asking = false;
    byId("result").hidden = true;
    flash("");
    this.setMode("play");
    this.say("", true);
    this.selection.set([]);
    this.hand.focus();
  }

  #can(button) {
    const { hand } = this.state;
    return (
      this.asking &&
      { hint: true, pass: Boolean(hand.pile), play: isListed(this.selection.cards, hand.plays) }[button]
    );
  }

  #choose(button) {
    if (!this.asking) return undefined;
    // A chop out of turn is offered like a turn, and so are the reasons against it.
    const asked = { ...this.state, hand: { ...this.state.hand, turn: this.state.you, last_call: false } };
    if (!this.#can(button)) return flash(whyGrey(button, this.selection.cards, asked));
    const action = button === "pass" ? "pass" : this.selection.cards.join(" ");
    this.asking = false;
    flash("");
    this.selection.set([]);
    return this.move(action);
  }

  #tap(card) {
    const { hand } = this.state;
    playSound("tap");
    this.selection.tap(card, this.asking && hand.pile ? hand.plays : [], true);
  }

  /** @param {State} state */
  #show(state) {
    const isNew = state.hand.step > this.state.hand.step;
    this.state = state;
    this.render();
    if (!isNew) return;
    const {
      trick,
      last_action: { seat, action },
    } = state.hand;
    const passed = action === "pass";
    const chop = !passed && trick[trick.length - 1]?.chop;
    playSound(passed ? "pass" : chop ? "chop" : "play");
    if (!passed) announce(split(action).map(cardLabel).join(", "));
    this.say(this.describe(seat, action), true);
  }
}
