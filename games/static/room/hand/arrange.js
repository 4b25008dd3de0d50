// Orders a hand for the eye: by rank, or gathered into combinations.
import { rankOf, sorted, strength } from "../../cards/cards.js";
import { TWO } from "../../cards/combinations.js";

const ONE_ROW = 7;

/** Removes from `ranks` the longest run of `shortest` to `longest` ranks, `width` cards of each. */
function takeRun(ranks, width, shortest, longest) {
  for (let length = longest; length >= shortest; length--) {
    for (let low = 0; low + length <= TWO; low++) {
      const run = ranks.slice(low, low + length);
      if (run.every((cards) => cards.length >= width)) return run.flatMap((cards) => cards.splice(0, width));
    }
  }
  return null;
}

function takeRuns(ranks, ...shape) {
  const run = takeRun(ranks, ...shape);
  return run ? [run, ...takeRuns(ranks, ...shape)] : [];
}

const takeSets = (ranks, size) => ranks.filter((cards) => cards.length >= size).map((cards) => cards.splice(0));

function gather(cards, setsFirst) {
  const ranks = Array.from({ length: TWO + 1 }, (_, rank) => cards.filter((card) => rankOf(card) === rank));
  const bombs = [...takeRuns(ranks, 2, 4, 4), ...takeSets(ranks, 4), ...takeRuns(ranks, 2, 3, 3)];
  const early = setsFirst ? takeSets(ranks, 2) : [];
  const straights = takeRuns(ranks, 1, 3, TWO);
  const sets = [...early, ...takeSets(ranks, 2)].sort((a, b) => strength(a[0]) - strength(b[0]));
  const singles = ranks.flat();
  const groups = [...sets, ...straights, ...bombs];
  return { groups: singles.length ? [singles, ...groups] : groups, plays: groups.length + singles.length };
}

/** The hand as a list of groups: loose cards, then pairs and triples, straights and bombs. */
export function arrange(cards, grouped) {
  if (!grouped) return [sorted(cards)];
  const [straightsFirst, setsFirst] = [false, true].map((order) => gather(sorted(cards), order));
  return (setsFirst.plays < straightsFirst.plays ? setsFirst : straightsFirst).groups;
}

/** How much a break before `cards[at]` would part: a straight or a bomb most, then cards of one rank. */
function harmOfBreak(groups, at) {
  const cards = groups.flat();
  const [before, after] = [cards[at - 1], cards[at]];
  if (groups.some((group) => group[0] === after)) return 0;
  const ranks = new Set(cards.map(rankOf).filter((rank) => rank < TWO));
  const [low, high] = [before, after].map(rankOf);
  const inRun = (start) => [0, 1, 2].every((step) => ranks.has(start + step));
  if (low === high) return [low - 2, low - 1, low].some(inRun) ? 3 : 1;
  return high === low + 1 && [low - 1, low].some(inRun) ? 2 : 0;
}

/** How many cards go in the upper of two rows: near half, and parting as little as can be. */
export function rowBreak(groups) {
  const count = groups.flat().length;
  if (count <= ONE_ROW) return 0;
  // A longer row leaves less than a finger of each card.
  const longest = ONE_ROW + Number(groups.length > 1);
  const cost = (at) => harmOfBreak(groups, at) * count + Math.abs(count - 2 * at - 0.5);
  const breaks = Array.from({ length: count - 1 }, (_, index) => index + 1);
  return breaks.filter((at) => Math.max(at, count - at) <= longest).sort((a, b) => cost(a) - cost(b))[0];
}
