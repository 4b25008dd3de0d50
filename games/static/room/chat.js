// Table talk: messages, quick phrases, mute and report.
import { byId, html, redraw } from "../common/dom.js";
import { prefer, preferences } from "../common/preferences.js";
import { fill } from "../common/words.js";
import { announce } from "./announcer.js";
import { flash } from "./notices.js";

const KEPT_MESSAGES = 100;
const FRESH_SECONDS = 5;

const phrases = () => ({
  hello: gettext("Hello, everyone!"),
  good_luck: gettext("Good luck!"),
  well_played: gettext("Well played!"),
  hurry: gettext("Hurry up, please"),
  ouch: gettext("Ouch!"),
  thanks: gettext("Thanks!"),
  one_more: gettext("One more hand?"),
  bye: gettext("Bye!"),
});
const textOf = (message) => phrases()[message.phrase] ?? message.text;

export const isMuted = (name) => preferences.muted.includes(name);
export const setMuted = (name, muted) =>
  prefer("muted", [...preferences.muted.filter((other) => other !== name), ...(muted ? [name] : [])]);

const smallButton = (text, click) => html("button", { type: "button", class: "button small", click }, text);

export class Chat {
  #messages = new Map();
  #unread = 0;

  constructor(game) {
    this.game = game;
    byId("chat-toggle").addEventListener("click", () => this.show(byId("chat").hidden));
    byId("chat-close").addEventListener("click", () => this.show(false));
    byId("chat").addEventListener("keydown", (event) => event.key === "Escape" && this.show(false));
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#sendText(byId("chat-text"));
    });
    byId("chat-phrases").append(
      ...Object.entries(phrases()).map(([phrase, text]) => smallButton(text, () => this.#sendPhrase(phrase))),
    );
  }

  show(open) {
    byId("chat").hidden = !open;
    byId("chat-toggle").setAttribute("aria-expanded", open);
    byId(open ? "chat-close" : "chat-toggle").focus();
    byId("chat-log").scrollTop = byId("chat-log").scrollHeight;
    this.#setUnread(0);
  }

  receive(messages) {
    for (const message of messages.filter(({ id }) => !this.#messages.has(id))) {
      this.#messages.set(message.id, { ...message, element: this.#draw(message) });
      if (this.#messages.size > KEPT_MESSAGES) this.#messages.delete(this.#messages.keys().next().value);
      if (isMuted(message.name) || this.game.now() - message.at > FRESH_SECONDS || !this.game.state) continue;
      this.game.view.seats[message.seat]?.say(textOf(message));
      announce(`${message.name}: ${textOf(message)}`);
      if (byId("chat").hidden && message.name !== this.game.viewer) this.#setUnread(this.#unread + 1);
    }
    this.game.refresh();
  }

  render({ you }) {
    const messages = [...this.#messages.values()];
    const heard = messages.filter(({ name }) => !isMuted(name));
    const log = byId("chat-log");
    if (redraw(log, heard.map(({ id }) => id), () => heard.map(({ element }) => element))) log.scrollTop = log.scrollHeight;
    const muted = [...new Set(messages.map(({ name }) => name))].filter(isMuted);
    redraw(byId("chat-muted"), muted, () =>
      muted.map((name) => smallButton(fill(gettext("Unmute %(name)s"), { name }), () => this.#mute(name, false))),
    );
    byId("chat-form").hidden = byId("chat-phrases").hidden = you == null;
    byId("chat-watching").hidden = you != null;
  }

  #draw(message) {
    const line = [html("bdi", {}, message.name), " ", html("span", { class: "chat-words", dir: "auto" }, textOf(message))];
    if (message.name === this.game.viewer) return html("li", { class: "is-own" }, ...line);
    const choices = html("div", { class: "row" },
      smallButton(gettext("Mute"), () => this.#mute(message.name, true)),
      !message.phrase && smallButton(gettext("Report"), () => this.#report(message.id)));
    return html("li", {}, html("details", {}, html("summary", {}, ...line), choices));
  }

  #mute(name, muted) {
    setMuted(name, muted);
    byId("chat-log").querySelectorAll("details").forEach((details) => (details.open = false));
    this.game.refresh();
    byId("chat-close").focus();
  }

  async #report(id) {
    const reply = await this.game.ask("report", { message: id });
    if (reply.type === "ok") flash(gettext("Reported. A moderator will read it."));
  }

  async #sendText(field) {
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    const reply = await this.game.ask("chat", { text });
    if (reply.type === "error") field.value ||= text;
  }

  #sendPhrase(phrase) {
    this.game.ask("chat", { phrase });
    // On a small screen the panel covers the table.
    if (!matchMedia("(min-width: 70rem)").matches) this.show(false);
  }

  #setUnread(count) {
    this.#unread = count;
    byId("chat-unread").textContent = count || "";
  }
}
