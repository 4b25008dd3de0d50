// Passes that need no tap on the turn itself: one chosen ahead, and the automatic one when nothing beats the pile.
// They are kept in the page and sent as ordinary passes, so no other player can see that one is waiting.
import { byId } from "../../common/dom.js";
import { holdTaps } from "../../common/steady.js";
import { chopOf } from "../../board/chops.js";
import { isLive } from "../../board/view.js";
import { AutoPassSetting, passesAutomatically } from "./auto-pass.js";

// Long enough to read the play, which this pass may clear from the table.
const PROMPT_MS = 600;
const FAST_PROMPT_MS = 350;
const CHOP_PROMPT_MS = 1800;
// As long as a person takes, or the speed would tell the table that nothing in the hand beats the pile.
const naturalMoment = () => 1200 + Math.random() * 1800;

/**
 * Whether the viewer still has a turn to come, or has it now, against another player's pile.
 * @param {State} state
 */
export function facesPile({ hand, you, seats }) {
  if (!isLive(hand) || hand.seat == null || hand.seat !== you || hand.last_call) return false;
  return Boolean(hand.pile) && hand.pile.seat !== you && !seats[you].passed && seats[you].place == null;
}

/** @param {Protocol.HandState} hand */
const trickOf = (hand) => (isLive(hand) && hand.trick.length ? `${hand.id}/${hand.trick[0].cards}` : null);

export class Passing {
  /** The trick and the pile on which a pass was chosen ahead. */
  #chosen = null;
  /** The pile that the viewer last saw while waiting for their turn. */
  #seen = null;
  /** The position in which a pass is counting down, or has been sent. */
  #due = null;
  #timer = null;
  /** The trick in which the last automatic pass was made. */
  #automaticIn = null;

  /** @param {Game} game */
  constructor(game, pass) {
    this.game = game;
    this.pass = pass;
    this.setting = new AutoPassSetting(game);
  }

  get isChosen() {
    return this.#chosen != null;
  }

  get isComing() {
    return this.#due != null;
  }

  /** Whether the viewer is out of this trick by an automatic pass, with no chop to think of. */
  get wasAutomatic() {
    const { hand, seats, you } = this.game.state;
    return this.#automaticIn === trickOf(hand) && seats[you].passed && !hand.plays.length;
  }

  toggle() {
    const { hand } = this.game.state;
    this.#chosen = this.#chosen ? null : { trick: trickOf(hand), pile: hand.pile.cards };
    this.game.refresh();
  }

  takeBack() {
    this.#chosen = null;
  }

  /** @param {State} state */
  follow(state) {
    const { hand, you } = state;
    const facing = facesPile(state);
    const newChance =
      facing && this.#seen != null && this.#seen !== hand.pile.cards && hand.answers.length > 0;
    // A tap that was meant for the old pile must not give up the new one.
    if (newChance) holdTaps(byId("pass"));
    if (newChance || !facing || this.#chosen?.trick !== trickOf(hand)) this.#chosen = null;
    this.#seen = facing && (hand.turn !== you || this.#chosen) ? hand.pile.cards : null;

    const mine = facing && hand.turn === you;
    const forced = mine && !hand.plays.length;
    const automatic = forced && passesAutomatically(state);
    const passes = automatic || (mine && this.isChosen);
    if (mine) this.#automaticIn = automatic ? trickOf(hand) : null;
    this.setting.render(state, trickOf(hand), forced && !passes);
    const due = passes ? `${hand.id}/${hand.step}` : null;
    if (due === this.#due) return;
    this.#due = due;
    clearTimeout(this.#timer);
    if (!due) return;
    const tellsNothing = state.table.solo || this.#chosen?.pile === hand.pile.cards;
    const usual = state.table.fast ? FAST_PROMPT_MS : PROMPT_MS;
    const prompt = state.table.solo && chopOf(hand) ? CHOP_PROMPT_MS : usual;
    this.#timer = setTimeout(this.pass, tellsNothing ? prompt : naturalMoment());
  }
}
