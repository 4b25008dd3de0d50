// Turns the difference between two states into sounds, stamps and words for a screen reader.
import { cardLabel, split } from "../cards/cards.js";
import { nameOf } from "../cards/combinations.js";
import { html } from "../common/dom.js";
import { lastOf } from "../common/lists.js";
import { markTitle } from "../common/title.js";
import { cardCount, fill, instantWinName, signed } from "../common/words.js";
import { chopOf, chopText } from "../board/chops.js";
import { shortName } from "../common/short-names.js";
import {
  isCards,
  leftTheLead,
  inheritedText,
  newStandings,
  ownStandingText,
  standingLabel,
  standingText,
} from "../board/places.js";
import { scoringOf, signedAmount } from "../board/scoring.js";
import { LAST_SECONDS } from "../board/seat.js";
import { ownTimeOutText, timeOutsSince, timeOutText } from "../board/time-outs.js";
import { isLive } from "../board/view.js";
import { announce } from "./announcer.js";
import { flash } from "./notices.js";
import { headline } from "./result.js";
import { withMark } from "./seating/programs.js";
import { playSound } from "./sounds.js";
import { vibrate } from "./vibration.js";

const FOUR_PAIRS = 8; // cards

/** @param {State} state */
const isMyTurn = (state) =>
  Boolean(state) && isLive(state.hand) && state.you != null && state.hand.turn === state.you;

export class Effects {
  #second = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * Runs after `state` is drawn.
   * @param {State} before
   * @param {State} state
   */
  follow(before, state) {
    const { hand } = state;
    markTitle("here", isMyTurn(state));
    if (!before) return;
    this.#seating(before, state);
    if (!hand) return;
    const old = before.hand?.id === hand.id ? before.hand : null;
    if (!old) this.#deal(hand);
    else if (hand.step > old.step) {
      this.#timeOuts(before, state);
      this.#action(before, state);
      this.#places(before, state);
    }
    if (hand.last_call && !old?.last_call) announce(gettext("Last call to chop"));
    if (hand.result && !old?.result) this.#end(hand);
    if (hand.result?.chips && !old?.result?.chips) this.#ownResult(hand);
    if (state.sheet.over && !before.sheet.over) announce(gettext("Final score"));
    if (isMyTurn(state) && !(isMyTurn(before) && old?.step === hand.step)) this.#callToTurn();
  }

  #callToTurn() {
    // A pass that the page makes by itself is no reason to pick up the phone.
    if (this.game.moves.passing.isComing) return;
    playSound("turn");
    vibrate();
  }

  /**
   * Counts the viewer's last seconds aloud.
   * @param {State} state
   */
  tick(state, now) {
    const second = isMyTurn(state) && state.hand.deadline ? Math.ceil(state.hand.deadline - now) : null;
    if (second !== this.#second && second > 0 && second <= LAST_SECONDS) {
      playSound("tick");
      if (second === LAST_SECONDS) announce(fill(gettext("%(seconds)s seconds left."), { seconds: second }));
    }
    this.#second = second;
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  #seating(before, state) {
    const [were, are] = [before, state].map(({ seats }) => seats.filter(Boolean).map(({ name }) => name));
    for (const name of are)
      if (!were.includes(name)) announce(fill(gettext("%(name)s sat down."), { name: withMark(name) }));
    for (const name of were)
      if (!are.includes(name)) announce(fill(gettext("%(name)s left the table."), { name: withMark(name) }));
  }

  /** @param {Protocol.HandState} hand */
  #deal(hand) {
    playSound("deal");
    this.game.moves.hand.dealFrom(this.game.view.pile);
    announce(gettext("The cards are dealt."));
    if (hand.cards)
      announce(fill(gettext("You hold: %(cards)s."), { cards: split(hand.cards).map(cardLabel).join(", ") }));
  }

  /**
   * Said in words, or a time-out would look like a choice. One who has left is tagged so, and not named each turn.
   * @param {State} before
   * @param {State} state
   */
  #timeOuts(before, state) {
    const { hand, seats, you } = state;
    const timeOuts = timeOutsSince(before, state).filter(({ seat }) => seats[seat] && !seats[seat].left);
    const others = timeOuts
      .filter(({ seat }) => seat !== you)
      .map(({ seat, kind }) => timeOutText(kind, shortName(hand.names[seat], hand.names)));
    const own = timeOuts.find(({ seat }) => seat === you);
    if (others.length) flash(others.join(" "));
    // At an event, a banner says more to one who is now absent.
    if (own && !(state.table.event && seats[you].absent)) this.game.notices.tell(ownTimeOutText(own.kind));
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  #action(before, { hand, seats }) {
    const last = hand.last_action;
    // A play can close its own trick, once somebody has gone out.
    const play =
      lastOf(hand.trick) ?? (last && isCards(last.action) && { seat: last.seat, cards: last.action });
    if (play && play.cards !== before.hand.pile?.cards) {
      const cards = split(play.cards);
      playSound(play.chop ? "chop" : "play");
      announce(
        fill(gettext("%(name)s played %(play)s: %(cards)s. %(count)s left."), {
          name: hand.names[play.seat],
          play: nameOf(cards),
          cards: cards.map(cardLabel).join(", "),
          count: cardCount(seats[play.seat]?.cards_left ?? 0),
        }),
      );
      const chop = chopOf(hand);
      if (chop) announce([chopText(chop, hand.names), chop.price].filter(Boolean).join(": "));
      if (chop && cards.length === FOUR_PAIRS && ![before.hand.turn, hand.seat].includes(chop.by))
        flash(gettext("Four pairs in a row may chop out of turn, even after a pass."));
    } else if (last) {
      playSound("pass");
      if (!last.timed_out) announce(fill(gettext("%(name)s passed."), { name: hand.names[last.seat] }));
    }
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  #places(before, state) {
    const { hand } = state;
    const news = newStandings(before, state);
    for (const entry of news)
      announce(entry.name === this.game.viewer ? ownStandingText(entry.kind) : standingText(entry));
    const from = leftTheLead(before, state);
    if (from != null) announce(inheritedText(hand, from));
    // The showdown tags every place, so only the viewer's own is stamped there.
    if (!news.length || (!isLive(hand) && news[0].seat !== hand.seat)) return;
    if (news.some(({ kind }) => kind === "frozen")) this.game.view.stamp("frozen", gettext("Shut out!"));
    else this.#stampPlace(`${standingLabel(news[0].kind)}!`, hand, news[0].seat);
    if (isLive(hand) && news[0].seat === hand.seat) playSound("win");
  }

  /**
   * By name, because the loser may have given up the seat by now.
   * @param {Protocol.HandState} hand
   */
  #ownResult(hand) {
    const seat = hand.names.indexOf(this.game.viewer);
    if (seat < 0) return;
    if (hand.stake)
      announce(fill(gettext("Your result: %(chips)s chips."), { chips: signed(hand.result.chips[seat]) }));
    else
      announce(
        fill(gettext("Your result: %(amount)s."), {
          amount: signedAmount(hand.result.net[seat], scoringOf(hand)),
        }),
      );
  }

  /** @param {Protocol.HandState} hand */
  #end(hand) {
    const { winner, instant_win: instant, payments, places } = hand.result;
    // Places are told as they come.
    const charged = (reason) => !places && payments.some((payment) => payment.reason === reason);
    const won = !places && hand.names[winner] === this.game.viewer;
    if (instant) this.#stamp(gettext("Instant win!"), "instant");
    else if (charged("three_of_spades")) this.#stamp(gettext("3♠ finish: double!"), "chop");
    else if (won) this.#stampPlace(gettext("First out!"), hand, winner);
    if (charged("frozen")) announce(gettext("Shut out!"));
    playSound(instant ? "instant" : won ? "win" : charged("frozen") ? "frozen" : "end");
    announce(headline(hand, this.game.viewer));
    if (instant) announce(instantWinName(instant));
  }

  /** The stamp may lie beside another player's seat, so it says whose place it is. */
  #stampPlace(text, { names }, seat) {
    this.game.view.stamp("win", text, html("small", {}, shortName(names[seat], names)));
  }

  #stamp(text, kind) {
    this.game.view.stamp(kind, text);
    announce(text);
  }
}
