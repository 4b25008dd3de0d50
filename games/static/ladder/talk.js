// What the ladder's opponents say. Each line answers something that the whole table has just seen.
import { byId, setText } from "../common/dom.js";
import { prefer, preferences } from "../common/preferences.js";
import { labelledName } from "../common/words.js";
import { drawAvatar } from "../common/avatar.js";
import { chopOf } from "../board/chops.js";
import { flash } from "../table/flash.js";

const SHOWN_MS = 4000;

/**
 * Who has something to say, and on what: seats with their occasions, the most telling first.
 * @param {Protocol.HandState} old
 * @param {Protocol.HandState} hand
 */
function occasions(old, hand) {
  if (hand.result) {
    if (old?.result) return [];
    const frozen = hand.result.payments.filter(({ reason }) => reason === "frozen");
    return [
      ...frozen.map(({ from }) => ({ seat: from, on: "frozen" })),
      { seat: hand.result.winner, on: "win" },
    ];
  }
  const chop = hand.pile?.cards !== old?.pile?.cards && chopOf(hand);
  return chop
    ? [
        { seat: chop.by, on: "chop" },
        { seat: chop.victim, on: "chopped" },
      ]
    : [];
}

export class Talk {
  /** In order of play, after the player's own seat. */
  #opponents = JSON.parse(byId("opponents").textContent);
  #timer;

  constructor() {
    byId("talk-mute").addEventListener("click", () => {
      prefer("talk", false);
      byId("talk-on").checked = false;
      byId("talk").hidden = true;
      flash(gettext("The opponents are muted. Settings can undo that."));
    });
  }

  opponentAt(seat) {
    return this.#opponents[seat - 1];
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  follow(before, { hand }) {
    if (!before || !hand || !preferences.talk) return;
    const old = before.hand?.id === hand.id ? before.hand : null;
    const first = occasions(old, hand).find(({ seat }) => this.opponentAt(seat));
    if (first) this.#say(hand.names[first.seat], this.opponentAt(first.seat)[first.on]);
  }

  #say(name, text) {
    byId("talk-face").replaceChildren(drawAvatar(name, true));
    setText(byId("talk-name"), labelledName(name, true));
    setText(byId("talk-text"), text);
    byId("talk").hidden = false;
    clearTimeout(this.#timer);
    // A message, such as the one about a chop out of turn, covers the line at first.
    const shownMs = byId("flash").hidden ? SHOWN_MS : 2 * SHOWN_MS;
    this.#timer = setTimeout(() => (byId("talk").hidden = true), shownMs);
  }
}
