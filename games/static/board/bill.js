// The bill of a finished hand: what each player still held, and every sum with its reason.
import { drawRow } from "../cards/cards.js";
import { html } from "../common/dom.js";
import {
  botLabel,
  fill,
  instantWinName,
  isBotName,
  labelledName,
  markOf,
  number,
  paymentName,
  signed,
} from "../common/words.js";
import { drawAvatar } from "../common/avatar.js";
import { shortNames } from "../common/short-names.js";
import { standingLabel, standingOf } from "./places.js";
import { netOf, scoringOf, signedAmount, stakeText } from "./scoring.js";

/**
 * @typedef {object} BillOptions
 * @property {number} [you] The viewer's seat.
 * @property {string[]} [bots] By seat.
 * @property {string[]} [avatars] By seat.
 * @property {boolean} [short] Whether names are shortened.
 * @property {string} [rulesUrl] It links each line to its rule, in the window `target`.
 * @property {string} [target]
 * @property {(key: number | "short_funds") => string} [entryUrl] It links a payment, by its index, to the wallet.
 */

/**
 * @param {Protocol.Payment} payment
 * @param {Protocol.HandState} hand
 */
function reasonOf(payment, hand) {
  if (payment.reason !== "place") return paymentName(payment);
  const standing = standingOf({ hand }, payment.from);
  if (!standing) return gettext("Lost the hand");
  return standing === "last" ? gettext("Came last") : gettext("Came third");
}

/**
 * @param {Protocol.Payment} payment
 * @param {Protocol.HandState} hand
 */
function labelOf(payment, hand, gain) {
  const values = { name: hand.names[gain ? payment.from : payment.to], reason: reasonOf(payment, hand) };
  if (payment.reason === "chop")
    return fill(gain ? gettext("Won by chopping %(name)s") : gettext("Chopped by %(name)s"), values);
  // With no places the winner gets it all in one line, and the losers' lines say what for.
  if (!scoringOf(hand).has_places) return gain ? null : values.reason;
  return fill(gain ? gettext("From %(name)s (%(reason)s)") : gettext("%(reason)s, to %(name)s"), values);
}

/**
 * The arithmetic of `count` cards or points, paid when negative, each of which counts `times`.
 * @param {Protocol.HandState} hand
 */
function sumOf(count, hand, times = 1) {
  const factors = [
    signedAmount(count / times, scoringOf(hand)),
    times > 1 && times,
    hand.stake && number(hand.stake),
  ].filter(Boolean);
  if (factors.length === 1) return factors[0];
  return `${factors.join(" × ")} = ${hand.stake ? signed(count * hand.stake) : signedAmount(count, scoringOf(hand))}`;
}

/** @param {Protocol.HandState} hand */
function linesOf(seat, hand, you) {
  const { stake, result } = hand;
  const scoring = scoringOf(hand);
  const lines = [];
  let winnings = 0;
  for (const [key, payment] of result.payments.entries()) {
    const { cards: count, reason } = payment;
    const gain = payment.to === seat;
    const label = (gain || payment.from === seat) && labelOf(payment, hand, gain);
    const sum = sumOf(gain ? count : -count, hand, reason === "three_of_spades" ? 2 : 1);
    if (label) lines.push({ key, rule: scoring.anchors[reason] ?? reason, label, sum, gain });
    else if (gain) winnings += count;
  }
  if (winnings)
    lines.unshift({
      rule: scoring.anchors.scoring,
      label: gettext("Won the hand"),
      sum: sumOf(winnings, hand),
      gain: true,
    });
  const unpaid = result.chips ? result.chips[seat] - result.net[seat] * stake : 0;
  if (unpaid) {
    const label = unpaid > 0 ? gettext("Beyond the wager, so not paid") : gettext("A loser ran out of chips");
    lines.push({ key: seat === you && "short_funds", rule: "funds", label, sum: signed(unpaid) });
  }
  return lines;
}

/**
 * @param {ReturnType<typeof linesOf>[number]} line
 * @param {BillOptions} options
 */
function drawLine({ key, rule, label, sum, gain }, { rulesUrl, target, entryUrl }) {
  const href = entryUrl?.(key);
  return html(
    "li",
    { class: gain && "is-gain", "data-rule": rule },
    rulesUrl ? html("a", { href: `${rulesUrl}#${rule}`, target }, label, ":") : html("span", {}, label, ":"),
    " ",
    html(href ? "a" : "span", { class: "bill-sum", href }, sum),
  );
}

/**
 * @param {number} seat
 * @param {Protocol.HandState} hand
 * @param {BillOptions} options
 */
function drawPlayer(seat, hand, { you, bots = [], avatars = [], short, ...links }) {
  const { names, stake, result, leftovers } = hand;
  const called = short ? shortNames(names) : names;
  const won = seat === result.winner;
  const net = netOf(hand, seat);
  const standing = !result.instant_win && standingOf({ hand }, seat);
  const title = result.instant_win
    ? [gettext("Instant win"), instantWinName(result.instant_win)].join(" · ")
    : gettext("First out");
  const change = hand.rating_changes?.[seat];
  const lines = linesOf(seat, { ...hand, names: called }, you);
  return html(
    "li",
    { class: `bill-player${won ? " is-winner" : ""}${seat === you ? " is-you" : ""}`, "data-seat": seat },
    html(
      "div",
      { class: "bill-head" },
      standing
        ? html("b", { class: `bill-place is-${standing}` }, standingLabel(standing))
        : drawAvatar(names[seat], bots[seat] || isBotName(names[seat]), avatars[seat]),
      html(
        "span",
        { class: "bill-name" },
        html("bdi", {}, bots[seat] ? labelledName(names[seat], bots[seat]) : called[seat]),
        seat === you && html("small", {}, gettext("you")),
        bots[seat] && html("small", {}, botLabel(bots[seat])),
        hand.program_names?.includes(names[seat]) && html("small", {}, markOf({ program: true })),
        change != null &&
          html(
            "small",
            { class: "bill-rating" },
            html("span", { role: "img", "aria-label": gettext("Rating") }, "★"),
            signed(change),
          ),
        won && !standing && html("em", {}, title),
      ),
      html(
        "b",
        { class: `bill-net ${net < 0 ? "is-loss" : "is-gain"}`, "data-settled": Boolean(result.chips) },
        stake ? signed(net) : signedAmount(net, scoringOf(hand)),
      ),
    ),
    leftovers?.[seat] && drawRow(leftovers[seat]),
    lines.length > 0 &&
      html(
        "ul",
        { class: `bill-lines${links.rulesUrl ? " has-links" : ""}` },
        ...lines.map((line) => drawLine(line, links)),
      ),
  );
}

/**
 * `hand` needs names, stake, house_rules, result and leftovers, as in the live protocol.
 * @param {Protocol.HandState} hand
 * @param {BillOptions} options
 */
export function drawBill(hand, options = {}) {
  const { winner, net, places } = hand.result;
  const order = (seat) => places?.[seat] ?? (seat === winner ? 0 : seat === options.you ? 1 : 2);
  const seats = hand.names.flatMap((name, seat) => (name == null ? [] : [seat]));
  seats.sort((a, b) => order(a) - order(b) || net[b] - net[a]);
  const { label, anchors } = scoringOf(hand);
  const { rulesUrl, target } = options;
  return html(
    "div",
    { class: "bill" },
    html("ol", {}, ...seats.map((seat) => drawPlayer(seat, hand, options))),
    html(
      "p",
      { class: "bill-terms" },
      rulesUrl ? html("a", { href: `${rulesUrl}#${anchors.scoring}`, target }, label) : label,
      " · ",
      stakeText(hand),
    ),
  );
}
