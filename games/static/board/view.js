// The table: seats, pile and trick. A state goes in and DOM comes out, for live play and for replays alike.
import { drawRow, split } from "../cards/cards.js";
import { nameOf } from "../cards/combinations.js";
import { html, redraw, setText } from "../common/dom.js";
import { lastOf } from "../common/lists.js";
import { centreOf, flyFrom, shake } from "../common/motion.js";
import { fill, instantWinName } from "../common/words.js";
import { chopOf, chopStamp, drawChopCaption } from "./chops.js";
import { fit, keepFitted } from "./fit.js";
import { cardsLeft, isFrozen, moneyTags, rottenCards, seatsAtTheEnd } from "./leftovers.js";
import { shortName, shortNames } from "../common/short-names.js";
import { inheritedText, isCards, leftTheLead, standingOf } from "./places.js";
import { Seat } from "./seat.js";
import { lastTimeOut, timeOutLabel, timeOutText } from "./time-outs.js";

// Seat numbers go up counter-clockwise from the bottom.
const PLACES = {
  2: ["bottom", "top"],
  3: ["bottom", "right", "left"],
  4: ["bottom", "right", "top", "left"],
};

const READY_RING_SECONDS = 60;
// A phone cannot show a longer play legibly beside the pile.
const LONG_PLAY = 5;

/** @param {Protocol.HandState} hand */
export const isLive = (hand) => Boolean(hand) && !hand.result && !hand.voided;

/**
 * What lies in the middle: the pile, or the cards that won at the deal.
 * @param {Protocol.HandState} hand
 * @param {Protocol.SeatState[]} seats
 * @returns {Protocol.Pile & {name: string, timedOut?: boolean}}
 */
function shownPlay(hand, seats) {
  const { instant_win: kind, winner } = hand.result ?? {};
  if (kind) return { seat: winner, cards: hand.leftovers?.[winner], name: instantWinName(kind) };
  const player = seats[hand.pile?.seat];
  return (
    hand.pile && {
      ...hand.pile,
      name: nameOf(split(hand.pile.cards)),
      timedOut: player?.timed_out && !player.left,
    }
  );
}

/**
 * The clock also moves for one who has left, but their time did not run out.
 * @param {Protocol.SeatState} player
 */
function lostLeadText(player, name) {
  return player?.left
    ? fill(gettext("%(name)s has left, so the lead passes on."), { name })
    : timeOutText("lead", name);
}

/**
 * The plays that lie beside the pile. One that closed its own trick stays there until the next, or nobody would see it.
 * @param {Protocol.HandState} hand
 */
function earlierPlays(hand) {
  const last = hand?.last_action;
  if (isLive(hand) && !hand.pile && last && isCards(last.action))
    return [{ seat: last.seat, cards: last.action }];
  return hand?.trick?.slice(0, -1) ?? [];
}

/**
 * The wager is the viewer's own until the hand is settled.
 * @param {State} state
 */
function ownedChips({ balance, hand }) {
  const held = hand && !hand.voided && !hand.result?.chips ? hand.wager : 0;
  return balance == null ? null : balance + (held ?? 0);
}

export class TableView {
  /** Fills `root`, which needs a height. With `onSeat(index)`, the avatars are buttons. */
  constructor(root, { onSeat = null } = {}) {
    this.onSeat = onSeat;
    /** @type {Seat[]} */
    this.seats = [];
    this.trick = html("ol", { class: "trick", "aria-label": gettext("Earlier plays on this pile") });
    this.pile = html("div", { class: "pile", role: "group", "aria-label": gettext("Cards on the table") });
    this.countdown = html("b", { role: "timer" });
    this.lastCall = html(
      "p",
      { class: "last-call", hidden: true },
      gettext("Last call to chop"),
      this.countdown,
    );
    this.board = html(
      "div",
      { class: "board" },
      html("div", { class: "felt" }),
      this.trick,
      this.pile,
      this.lastCall,
    );
    root.classList.add("table-view");
    root.replaceChildren(this.board);
    keepFitted(root);
  }

  /**
   * Draws a state of the live protocol. `bottom` is the seat nearest the viewer. By seat, `open` holds
   * cards to show face up. `showdown` turns up what was left at the end, and marks what it costs.
   * `bare` leaves out the hand's cards and sums.
   * @param {State} state
   */
  render(
    state,
    {
      bottom = state.you ?? 0,
      showdown = false,
      open = showdown ? cardsLeft(state.hand) : [],
      bare = false,
    } = {},
  ) {
    if (showdown) state = { ...state, seats: seatsAtTheEnd(state, this.state) };
    const hand = bare ? null : state.hand;
    const size = state.seats.length;
    const live = isLive(hand);
    const names = hand?.names ?? state.seats.map((player) => player?.name);
    const company = state.seats.map((player) => player?.name);
    const advanced = hand && this.state?.hand?.id === hand.id && this.state.hand.step < hand.step;
    if (advanced && lastTimeOut(this.state, state) === "lead") this.leadLostAt = `${hand.id}/${hand.step}`;
    if (advanced) this.inherited = { at: `${hand.id}/${hand.step}`, from: leftTheLead(this.state, state) };
    this.state = state;
    fit(this.board.parentElement);
    this.#provideSeats(size);
    this.board.classList.toggle(
      "is-open",
      open.some((cards) => cards != null),
    );
    this.board.classList.toggle("is-showdown", showdown);
    this.board.classList.toggle("is-live", live);
    this.board.classList.toggle("has-no-top", !PLACES[size].includes("top"));
    this.board.classList.toggle("is-closed", state.table?.phase === "closed");
    state.seats.forEach((player, seat) => {
      // The seat may have changed hands since.
      const dealtIn = Boolean(player) && player.name === names[seat];
      this.seats[seat].render(player, {
        place: PLACES[size][(seat - (bottom % size) + size) % size],
        called: shortName(player?.name, company),
        live,
        showdown,
        turn: live && hand.turn === seat,
        host: Boolean(player) && state.table?.host === seat,
        rated: state.table?.rated,
        balance: seat === state.you && state.table.chips ? ownedChips(state) : null,
        money: dealtIn ? moneyTags(hand, seat, showdown) : [],
        standing: dealtIn ? standingOf({ hand, seats: state.seats }, seat) : null,
        total: state.sheet?.totals.find(({ name }) => name === player?.name)?.net,
        // A damaged hand's counts mean nothing.
        counted: !state.table?.set_aside && open[seat] == null,
      });
      this.seats[seat].showCards(open[seat], rottenCards(hand, seat), isFrozen(hand, seat));
    });
    const earlier = earlierPlays(hand);
    this.trick.classList.toggle(
      "is-long",
      Boolean(hand?.pile) && split(lastOf(earlier)?.cards).length > LONG_PLAY,
    );
    this.#renderTrick(earlier, shortNames(names));
    this.#renderPile(hand, shortNames(names), advanced);
    this.lastCall.hidden = !(live && hand.last_call);
    this.board.classList.toggle("is-last-call", !this.lastCall.hidden);
  }

  /** Moves the countdowns to `now`, on the server's clock. */
  tick(now) {
    const { hand, seats, table } = this.state;
    const until = (time) => (time == null ? null : Math.max(0, time - now));
    const left = isLive(hand) ? until(hand.deadline) : null;
    seats.forEach((player, seat) => {
      if (isLive(hand)) this.seats[seat].showTime(hand.turn === seat ? left : null, table.turn_seconds);
      else this.seats[seat].showTime(until(player?.ready_by), READY_RING_SECONDS);
    });
    setText(this.countdown, left == null ? "" : String(Math.ceil(left)));
  }

  /** Stamps words across the table for a moment. */
  stamp(kind, ...words) {
    this.board.querySelector(".stamp")?.remove();
    const stamp = html("p", { class: `stamp is-${kind}`, "aria-hidden": "true" }, ...words);
    this.board.append(stamp);
    setTimeout(() => stamp.remove(), 1700);
  }

  #provideSeats(size) {
    while (this.seats.length > size) this.seats.pop().element.remove();
    while (this.seats.length < size) {
      this.seats.push(new Seat(this.seats.length, this.onSeat));
      this.trick.before(lastOf(this.seats).element);
    }
  }

  /** @param {Protocol.Pile[]} plays */
  #renderTrick(plays, names) {
    const changed = redraw(this.trick, [plays, names], () =>
      plays.map((play) => html("li", {}, drawRow(play.cards), html("bdi", {}, names[play.seat]))),
    );
    if (!changed) return;
    // A long trick scrolls, so the keyboard must be able to reach it.
    this.trick.tabIndex = plays.length ? 0 : -1;
    this.trick.scrollLeft = this.trick.scrollWidth;
  }

  /** @param {Protocol.HandState} hand */
  #renderPile(hand, names, advanced) {
    const play = hand && shownPlay(hand, this.state.seats);
    const leader = !play && isLive(hand) ? names[hand.turn] : null;
    const lostLead =
      leader &&
      this.leadLostAt === `${hand.id}/${hand.step}` &&
      lostLeadText(this.state.seats[hand.last_action.seat], names[hand.last_action.seat]);
    // A replay can jump to any step, so its steps say this themselves.
    const seen = leader && this.inherited?.at === `${hand.id}/${hand.step}` ? this.inherited.from : null;
    const from = leader && "lead_from" in hand ? hand.lead_from : seen;
    const yours = leader && hand.turn === this.state.you;
    const chop = chopOf(hand);
    const changed = redraw(this.pile, [play, chop, leader, yours, lostLead, from, names], () => {
      const lead = (text) => text && html("p", { class: "pile-lead" }, text);
      if (from != null) return [lead(inheritedText({ names, turn: hand.turn }, from))];
      if (leader)
        return [
          lead(lostLead),
          lead(yours ? gettext("You lead") : fill(gettext("%(name)s leads"), { name: leader })),
        ];
      if (!play) return [];
      if (chop) return [drawRow(play.cards), drawChopCaption(chop, names)];
      const caption = html(
        "p",
        { class: "pile-caption" },
        html("bdi", {}, names[play.seat]),
        html("b", {}, play.timedOut ? timeOutLabel("card") : play.name),
      );
      return [drawRow(play.cards), caption];
    });
    if (!changed || !play || !advanced) return;
    const origin = centreOf(this.seats[play.seat].avatar);
    this.pile
      .querySelectorAll(".playing-card")
      .forEach((card, place) => flyFrom(card, origin, { delay: place * 18 }));
    if (!chop) return;
    this.stamp("chop", ...chopStamp(chop, names));
    shake(this.seats[chop.victim].avatar, 7);
    shake(this.board, 3);
  }
}
