// The bill of a finished hand: what each player still held, and every sum with its reason.
import { drawRow } from "../cards/cards.js";
import { html } from "../common/dom.js";
import { botLabel, cardCount, fill, instantWinName, labelledName, number, paymentName, signed } from "../common/words.js";
import { drawAvatar } from "./avatar.js";

function linesOf(seat, { names, stake, result }, you) {
  const sum = (cards) => `${cardCount(cards)} × ${number(stake)} = ${number(cards * stake)}`;
  const lines = [];
  for (const [key, payment] of result.payments.entries()) {
    const chop = payment.reason === "chop";
    if (payment.from === seat) {
      const label = chop ? fill(gettext("Chopped by %(name)s"), { name: names[payment.to] }) : paymentName(payment);
      lines.push({ key, rule: payment.reason, label, sum: sum(payment.cards) });
    } else if (payment.to === seat && chop) {
      const label = fill(gettext("Won by chopping %(name)s"), { name: names[payment.from] });
      lines.push({ key, rule: "chop", label, sum: sum(payment.cards), gain: true });
    }
  }
  const unpaid = result.chips ? result.chips[seat] - result.net[seat] * stake : 0;
  if (unpaid) {
    const label = unpaid > 0 ? gettext("Beyond the wager, so not paid") : gettext("A loser ran out of chips");
    lines.push({ key: seat === you && "short_funds", rule: "funds", label, sum: signed(unpaid) });
  }
  return lines;
}

function drawLine({ key, rule, label, sum, gain }, { rulesUrl, entryUrl }) {
  const href = entryUrl?.(key);
  return html(
    "li",
    { class: gain && "is-gain", "data-rule": rule },
    rulesUrl ? html("a", { href: `${rulesUrl}#${rule}` }, label, ":") : html("span", {}, label, ":"),
    " ",
    html(href ? "a" : "span", { class: "bill-sum", href }, sum),
  );
}

function drawPlayer(seat, hand, { you, bots = [], ...links }) {
  const { names, stake, result, leftovers } = hand;
  const won = seat === result.winner;
  const chips = result.chips?.[seat] ?? result.net[seat] * stake;
  const title = result.instant_win
    ? [gettext("Instant win"), instantWinName(result.instant_win)].join(" · ")
    : gettext("First out");
  const lines = linesOf(seat, hand, you);
  return html(
    "li",
    { class: `bill-player${won ? " is-winner" : ""}${seat === you ? " is-you" : ""}`, "data-seat": seat },
    html("div", { class: "bill-head" },
      drawAvatar(names[seat], bots[seat]),
      html("span", { class: "bill-name" },
        html("bdi", {}, labelledName(names[seat], bots[seat])),
        seat === you && html("small", {}, gettext("you")),
        bots[seat] && html("small", {}, botLabel(bots[seat])),
        won && html("em", {}, title)),
      html("b", { class: `bill-net ${chips < 0 ? "is-loss" : "is-gain"}`, "data-settled": Boolean(result.chips) }, signed(chips))),
    leftovers?.[seat] && drawRow(leftovers[seat]),
    lines.length > 0 && html("ul", { class: "bill-lines" }, ...lines.map((line) => drawLine(line, links))),
  );
}

/**
 * `hand` needs names, stake, result and leftovers, as in the live protocol. The options are `you` (a seat),
 * `bots` (levels by seat), `rulesUrl`, which links each line to its rule, and `entryUrl(key)`, which links a sum
 * to the viewer's wallet; a key is a payment's index, or "short_funds".
 */
export function drawBill(hand, options = {}) {
  const { winner, net } = hand.result;
  const order = (seat) => (seat === winner ? 0 : seat === options.you ? 1 : 2);
  const seats = hand.names.flatMap((name, seat) => (name == null ? [] : [seat]));
  seats.sort((a, b) => order(a) - order(b) || net[b] - net[a]);
  return html("ol", { class: "bill" }, ...seats.map((seat) => drawPlayer(seat, hand, options)));
}
