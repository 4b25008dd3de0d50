// A review's codes and figures in plain words.
import { cardLabel, rankName, split } from "../cards/cards.js";
import { kindOf, nameOf } from "../cards/combinations.js";
import { cardCount, fill, number, signed } from "../common/words.js";
import { amount } from "../board/scoring.js";

/** Whole cards, but tenths of a point: a point is worth several cards. */
const rounded = (value, unit) => (unit === "cards" ? Math.round(value) : Math.round(value * 10) / 10);

export const worthText = (value, review) => amount(rounded(value, review.unit), review, signed);
export const costText = (loss, review) => amount(rounded(loss, review.unit), review);
export const lossText = (loss, review) => worthText(-rounded(loss, review.unit), review);

export function dealText(review) {
  const grades = {
    very_weak: gettext("A very weak deal."),
    weak: gettext("A weak deal."),
    average: gettext("An average deal."),
    strong: gettext("A strong deal."),
    very_strong: gettext("A very strong deal."),
  };
  const worth = fill(gettext("Played soundly, such cards make %(worth)s on average."), {
    worth: worthText(review.deal.worth, review),
  });
  // A total that is more than the fall from the deal's worth needs the later, better prospect to explain it.
  const fall = Math.max(0, rounded(review.deal.worth - review.net, review.unit));
  const needsPeak = rounded(review.lost, review.unit) > fall; // It is false for release 2.0, which has no net.
  if (!needsPeak) return [grades[review.deal.grade], worth];
  const peak = fill(gettext("At its best moment, this hand promised %(worth)s."), {
    worth: worthText(review.prospect, review),
  });
  return [grades[review.deal.grade], `${worth} ${peak}`];
}

/** `mistakes` are as `costliest` gives them. */
export function playText(review, mistakes) {
  if (mistakes.some(({ reason }) => reason.code === "left"))
    return [gettext("You left this hand."), totalText(review, mistakes)];
  const values = {
    count: number(review.decisions.length),
    mistakes: number(mistakes.length),
  };
  if (!review.decisions.length)
    return [gettext("Nothing to judge."), gettext("You had no choice to make in this hand.")];
  if (!mistakes.length)
    return [
      gettext("Well played."),
      fill(
        ngettext(
          "No clear mistake in %(count)s decision.",
          "No clear mistake in %(count)s decisions.",
          review.decisions.length,
        ),
        values,
      ),
    ];
  return [
    fill(gettext("Mistakes: %(mistakes)s of %(count)s decisions."), values),
    totalText(review, mistakes),
  ];
}

/** The total may be less than the costs on show, and then says why. */
function totalText(review, mistakes) {
  const round = (value) => rounded(value, review.unit);
  const losses = mistakes.map(({ loss }) => loss);
  const lost = round(review.lost);
  const values = { cost: amount(lost, review) };
  if (!lost) return gettext("Luck made up for it this time.");
  if (lost < round(Math.max(...losses)))
    return fill(gettext("Luck made up for part of it, so the cost this time was about %(cost)s."), values);
  if (lost < round(losses.reduce((sum, loss) => sum + loss)))
    return fill(gettext("The cost was about %(cost)s in all, with each missed chance counted once."), values);
  // The costs on show are rounded, and the total must be what the reader gets by adding them.
  const added = round(losses.map(round).reduce((sum, loss) => sum + loss));
  return fill(gettext("The cost was about %(cost)s in all."), { cost: amount(added, review) });
}

/** A combination inside a sentence. A run is named by its ranks, since a hand may hold several. */
function pieceText(cards) {
  const ranks = [...new Set(cards.map(rankName))].join("-\u2060"); // A line may not break inside it.
  if (kindOf(cards) === "straight") return fill(gettext("the straight %(ranks)s"), { ranks });
  const name = nameOf(cards)?.replace(/^./, (first) => first.toLowerCase());
  return ranks.includes("-") ? `${name} (${ranks})` : name;
}

export function reasonText({ code, seat, count, cards }, names) {
  const texts = {
    timed_out: gettext("Your time ran out."),
    left: gettext("You left the hand, so this move and all your later ones were given up."),
    could_go_out: gettext("You could have gone out with this move."),
    could_chop: gettext("You could have chopped here."),
    last_card: gettext("%(name)s had one card left, and this single could let them out."),
    risked_freezing: gettext("You had not played a card yet, so passing risked being shut out."),
    kept_two: gettext("%(name)s had only %(cards)s left, so you risked being stuck with your 2."),
    kept_bomb: gettext("%(name)s had only %(cards)s left, so you risked being stuck with your bomb."),
    spent_bomb: gettext("This spent a bomb that was worth more kept: %(piece)s."),
    broke: gettext("This broke up a combination: %(piece)s."),
    spent_two: gettext("This spent a 2, which could have won you a lead later."),
    passed_to_short_hand: gettext("%(name)s had only %(cards)s left, and you let their play stand."),
    unbeatable: gettext(
      "Counting the cards shows that nobody could beat the better move, so you would have led next.",
    ),
    should_wait: gettext("These cards were worth more kept for later."),
    could_shed: gettext("Passing gave up a chance to get rid of %(cards)s."),
    too_high: gettext("A lower play would have done, and kept your higher cards."),
    too_low: gettext("A higher play was harder to beat."),
    kept_lowest: gettext("A lead is the best chance to get rid of your lowest card, the %(card)s."),
    kept_loose: gettext("The %(card)s fits no combination, and a lead is the best chance to get rid of it."),
    sheds_more: gettext("The better move gets rid of more: %(cards)s at once."),
    other_cards: gettext("There is no simple reason: the other move just does better on average."),
  };
  const held = split(cards);
  const values = {
    name: names[seat],
    cards: count && cardCount(count),
    piece: cards && pieceText(held),
    card: cards && cardLabel(held[0]),
  };
  return fill(texts[code], values);
}
