// The showdown: who is shown at the end of a hand, the cards that they had left, and what those cost them.
import { rankOf, split } from "../cards/cards.js";
import { TWO } from "../cards/combinations.js";
import { signed } from "../common/words.js";
import { chopOf, chopTag } from "./chops.js";
import { standingLabel } from "./places.js";
import { netOf } from "./scoring.js";

// How many ranks in a row a bomb has, and how many cards of each.
const BOMBS = { three_pairs: [3, 2], quad: [1, 4], four_pairs: [4, 2] };

/**
 * By seat. The cards that won at the deal lie in the middle instead.
 * @param {Protocol.HandState} hand
 */
export const cardsLeft = ({ leftovers, result }) =>
  leftovers.map((cards, seat) => (seat === result.winner ? null : cards));

/**
 * The seats with those who played the hand still in them. One may leave, or give way to another, as soon as it ends.
 * @param {State} state
 * @param {State} drawn
 */
export const seatsAtTheEnd = ({ hand, seats }, drawn) =>
  hand.names.map((name, seat) => {
    const stayed = name && [seats[seat], drawn?.seats[seat]].find((player) => player?.name === name);
    return stayed || (name ? /** @type {Protocol.SeatState} */ ({ name }) : (seats[seat] ?? null));
  });

/** @param {Protocol.HandState} hand */
const chargesOf = (hand, seat) => hand?.result?.payments.filter(({ from }) => from === seat) ?? [];

/** @param {Protocol.HandState} hand */
const rottenItems = (hand, seat) => chargesOf(hand, seat).flatMap(({ item }) => item ?? []);

/** @param {Protocol.HandState} hand */
export const isFrozen = (hand, seat) => chargesOf(hand, seat).some(({ reason }) => reason === "frozen");

/** Cards that make all these bombs with none used twice, or null. */
function bombsAmong(cards, bombs) {
  const [bomb, ...others] = bombs;
  if (!bomb) return [];
  const [ranks, each] = BOMBS[bomb];
  for (let lowest = 0; lowest + ranks <= TWO; lowest++) {
    const run = Array.from({ length: ranks }, (_, place) =>
      cards.filter((card) => rankOf(card) === lowest + place).slice(0, each),
    ).flat();
    const spare = cards.filter((card) => !run.includes(card));
    const rest = run.length === ranks * each && bombsAmong(spare, others);
    if (rest) return [...run, ...rest];
  }
  return null;
}

/**
 * The 2s and bombs that a seat pays thối for.
 * @param {Protocol.HandState} hand
 */
export function rottenCards(hand, seat) {
  const items = rottenItems(hand, seat);
  if (!items.length) return [];
  const cards = split(hand.leftovers[seat]);
  const bombs = items.filter((item) => item in BOMBS);
  return [...(bombsAmong(cards, bombs) ?? []), ...cards.filter((card) => rankOf(card) === TWO)];
}

function rottenText(items) {
  const bombs = items.filter((item) => item in BOMBS).length;
  if (!bombs) return items.length > 1 ? gettext("Stuck with 2s") : gettext("Stuck with a 2");
  return bombs === items.length ? gettext("Stuck with a bomb") : gettext("Stuck: 2, bomb");
}

/**
 * A seat's tags, each as its kind and its text. Under places, cóng is a place and is tagged as one.
 * @param {Protocol.HandState} hand
 */
function leftoverTags(hand, seat) {
  const items = rottenItems(hand, seat);
  return [
    isFrozen(hand, seat) && !hand.result.places && ["frozen", standingLabel("frozen")],
    items.length > 0 && ["rotten", rottenText(items)],
  ];
}

/**
 * The tags that say what a hand costs or brings a seat: the chop that lies on the table, and at the end its net.
 * @param {Protocol.HandState} hand
 */
export function moneyTags(hand, seat, showdown) {
  if (!hand?.result) return chopOf(hand) ? [chopTag(chopOf(hand), seat)] : [];
  if (!hand.result.net) return []; // A puzzle ends with no bill.
  const net = netOf(hand, seat);
  return [...(showdown ? leftoverTags(hand, seat) : []), [net < 0 ? "loss" : "gain", signed(net)]];
}
