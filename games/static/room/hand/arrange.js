// Orders a hand for the eye: by rank, or gathered into combinations.
import { rankOf, sorted, strength } from "../../cards/cards.js";
import { TWO } from "../../cards/combinations.js";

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
