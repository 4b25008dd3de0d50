// A practice position on the table's own parts. The server judges each move, and says what the others reply.
import { cardLabel, split } from "../cards/cards.js";
import { nameOf } from "../cards/combinations.js";
import { byId, setText } from "../common/dom.js";
import { holdTaps } from "../common/steady.js";
import { fill, parseNamed } from "../common/words.js";
import { announce } from "../room/announcer.js";
import { setUpOpening } from "../room/dialogs.js";
import { flash } from "../room/flash.js";
import { Hand } from "../room/hand/hand.js";
import { Selection } from "../room/hand/selection.js";
import { playSound } from "../room/sounds.js";
import { drawBill } from "../table/bill.js";
import { TableView } from "../table/view.js";

const REPLY_MS = 1100;
const pause = () => new Promise((resolve) => setTimeout(resolve, REPLY_MS));

class Practice {
  moves = [];
  /** What the learner is asked to do; null while they wait. */
  task = null;

  constructor(room, { states: [state], task }) {
    this.room = room;
    this.state = state;
    this.view = new TableView(byId("stage"));
    this.selection = new Selection(() => this.#render());
    this.hand = new Hand(byId("hand"), this.selection, (card) => this.#tap(card));
    byId("begin").addEventListener("click", () => this.#begin(task));
    byId("begin").disabled = false;
    byId("play").addEventListener("click", () => this.#move(this.selection.cards.join(" ")));
    byId("pass").addEventListener("click", () => this.#move("pass"));
    byId("hint").addEventListener("click", () => this.#hint());
    byId("hand").addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      byId("play").click();
    });
    document.addEventListener("keydown", () => room.classList.add("uses-keys"));
    document.addEventListener("pointerdown", () => room.classList.remove("uses-keys"));
    setUpOpening();
    this.view.render(state);
  }

  #begin(task) {
    byId("opening").hidden = byId("before").hidden = true;
    this.#setMode("play");
    this.#ask(task);
    playSound("deal");
    this.hand.dealFrom(this.view.pile);
    this.hand.focus();
  }

  #setMode(mode) {
    this.room.dataset.mode = mode;
    this.room.querySelectorAll(`.actions.in-${mode}`).forEach(holdTaps);
  }

  #ask(task) {
    this.task = task;
    setText(byId("progress"), `${this.moves.length + 1} / ${this.room.dataset.tasks}`);
    this.#say(task.prompt);
    this.#render();
  }

  #say(text, waiting = false) {
    setText(byId("coach"), text);
    byId("coach").classList.toggle("is-waiting", waiting);
  }

  #render() {
    const { task, state } = this;
    const held = split(state.hand.cards);
    this.selection.keepOnly(held);
    this.view.render(state);
    this.hand.render(held, { grouped: false, useful: null, sent: [] });
    this.room.classList.toggle("is-my-turn", Boolean(task));
    for (const name of ["hint", "pass"]) byId(name).setAttribute("aria-disabled", !task);
    byId("play").setAttribute("aria-disabled", !task || !this.selection.cards.length);
  }

  #tap(card) {
    const { hand } = this.state;
    playSound("tap");
    this.selection.tap(card, this.task && hand.pile ? hand.plays : [], true);
  }

  #hint() {
    if (!this.task) return;
    const passing = this.task.hint === "pass";
    flash(passing ? gettext("Hint: pass") : "");
    this.selection.set(passing ? [] : split(this.task.hint));
  }

  async #judge(move) {
    const query = new URLSearchParams([...this.moves, move].map((each) => ["move", each]));
    try {
      return parseNamed(await (await fetch(`${this.room.dataset.judge}?${query}`)).text());
    } catch {
      return { error: "unavailable", message: gettext("No answer from the server. Try again.") };
    }
  }

  async #move(move) {
    const { task } = this;
    if (!task) return flash(gettext("It is not your turn yet."));
    if (!move) return flash(gettext("Pick the cards to play first."));
    this.task = null;
    const reply = await this.#judge(move);
    flash(reply.message ?? "");
    this.selection.set([]);
    if (reply.error) return this.#ask(task);
    this.moves.push(move);
    for (const state of reply.states) {
      this.#show(state);
      await pause();
    }
    if (reply.task) this.#ask(reply.task);
    else this.#conclude();
  }

  #show(state) {
    const { names, trick, last_action: { seat, action } } = state.hand;
    const passed = action === "pass";
    const chop = !passed && trick[trick.length - 1]?.chop;
    this.state = state;
    this.#render();
    playSound(passed ? "pass" : chop ? "chop" : "play");
    if (chop) this.view.stamp(gettext("Chop!"), "chop");
    if (!passed) announce(split(action).map(cardLabel).join(", "));
    if (seat === state.you) this.#say(gettext("Well played!"), true);
    else this.#say(passed ? fill(gettext("%(name)s passed."), { name: names[seat] }) : `${names[seat]}: ${nameOf(split(action))}`, true);
  }

  #conclude() {
    const { hand, seats, you } = this.state;
    if (hand.result) {
      const options = { you, bots: seats.map((player) => player?.bot), rulesUrl: this.room.dataset.rules, target: "_blank" };
      byId("result-bill").replaceChildren(drawBill(hand, options));
      byId("result").hidden = false;
      if (hand.result.winner === you) setText(byId("result-title"), gettext("You win!"));
    }
    byId("after").hidden = false;
    this.#setMode("lounge");
    this.#say(byId("coach").dataset.conclusion);
    playSound("win");
    byId("play-on").focus();
  }
}

new Practice(byId("room"), parseNamed(byId("start").textContent));
