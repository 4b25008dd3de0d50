// Playing on against bots from a step of a finished hand. The tab keeps the actions, so a reload loses nothing.
import { byId } from "../common/dom.js";
import { preferences } from "../common/preferences.js";
import { tabStore } from "../common/storage.js";
import { flash } from "../table/flash.js";
import { advise } from "../table/hand/advice.js";
import { isReturning, post, PracticeTable } from "./table.js";

const KEY = "playOn";

const send = (actions, ...fields) => post([["actions", JSON.stringify(actions)], ["hint", "off"], ...fields]);

class PlayOn extends PracticeTable {
  sortable = true;
  actions = [];
  #hint = null;

  constructor() {
    super();
    byId("again").addEventListener("click", () => this.#open([]));
    byId("restart").addEventListener("click", () => this.asking && this.#open([]));
    byId("reconnect").addEventListener("click", () => this.#open(this.actions));
    byId("sort").addEventListener("click", () => {
      this.hand.order.next();
      this.render();
    });
    // Coming from the replay starts afresh.
    const kept = isReturning() ? tabStore.read(KEY) : null;
    this.#open(kept?.at === this.room.dataset.judge ? kept.actions : []);
  }

  render() {
    super.render();
    byId("sort").setAttribute("aria-pressed", preferences.grouped && !this.hand.order.isOwn);
    byId("restart").setAttribute("aria-disabled", !this.asking);
    if (this.asking) this.say(this.#prompt());
  }

  /** A hint takes a search, so the server is asked only now. */
  async hint() {
    const { actions } = this;
    if (this.#hint?.actions !== actions) {
      flash(gettext("Thinking…"));
      this.#hint = { actions, reply: post([["actions", JSON.stringify(actions)]]) };
    }
    const reply = await this.#hint.reply;
    if (this.actions !== actions) return undefined;
    if (!reply.hint) this.#hint = null;
    if (!this.asking) return undefined;
    return reply.hint ? this.suggest(reply.hint) : flash(reply.no_hint ?? reply.message);
  }

  async move(action) {
    const reply = await send(this.actions, ["move", action]);
    if (!reply.error) return this.#take(reply);
    flash(reply.message);
    return this.ask(this.#prompt());
  }

  async #open(actions) {
    this.actions = actions;
    byId("reconnect").hidden = true;
    this.reset();
    const reply = await send(actions);
    if (!reply.error) {
      [this.state] = reply.states;
      return this.#take(reply);
    }
    if (["stale", "bad_message"].includes(reply.error)) this.actions = [];
    byId("reconnect").hidden = false;
    return this.say(reply.message);
  }

  async #take({ states, actions }) {
    this.actions = actions;
    tabStore.write(KEY, { at: this.room.dataset.judge, actions });
    await this.follow(states);
    const { hand, you } = this.state;
    if (hand.result)
      return this.showBill(gettext("This was practice: no chips moved, and nothing was counted."));
    this.ask(this.#prompt());
    return hand.turn === you || this.suggest(hand.plays[0]);
  }

  #prompt() {
    if (this.state.hand.turn !== this.state.you)
      return gettext("Your four pairs can chop now. Play them, or pass.");
    const { title, text } = advise(this.selection.cards, this.state);
    return [title, text].filter(Boolean).join(" · ");
  }
}

new PlayOn();
