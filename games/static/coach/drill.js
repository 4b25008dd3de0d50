// A drill: the table as it was before a mistake of the player's, for one move.
import { drawRow, split } from "../cards/cards.js";
import { byId, html, setText } from "../common/dom.js";
import { fill } from "../common/words.js";
import { drawHoldings } from "../practice/puzzle-sheets.js";
import { post, PracticeTable, start } from "../practice/table.js";
import { costText, reasonText } from "../reviews/words.js";
import { flash } from "../table/flash.js";
import { playSound } from "../table/sounds.js";

const drawLine = (label, action, attributes = {}) =>
  html(
    "li",
    attributes,
    html("bdi", {}, label),
    action === "pass" ? html("b", {}, gettext("Pass")) : drawRow(action),
  );

/** What the player had, each move that there is to compare, and what was wrong with the one in the hand. */
function drawVerdict(action, { decision: { best, played, loss, reason }, unit }) {
  const { cards, pile, names } = start.states[0].hand;
  const cost = fill(gettext("Your move in the hand cost about %(cost)s."), {
    cost: costText(loss, { unit }),
  });
  return html(
    "div",
    { class: "bill verdict" },
    html(
      "ul",
      { class: "holdings" },
      pile && drawLine(gettext("On the table"), pile.cards),
      drawLine(gettext("Your cards"), cards),
    ),
    html(
      "ol",
      { class: "line-of-play" },
      drawLine(gettext("In the hand"), played),
      ![best, played].includes(action) && drawLine(gettext("This time"), action),
      drawLine(gettext("Best"), best, { class: "is-you" }),
    ),
    html("p", {}, cost, " ", reasonText(reason, names)),
  );
}

/** Only the first answer counts until a drill is due again, so a later one may not change its fate. */
function fateText({ right, returns }) {
  if (returns)
    return right
      ? gettext("You had seen the answer, so this drill will still come back later.")
      : gettext("This drill will come back later, for another try.");
  return right
    ? gettext("This drill is solved, and will not come back.")
    : gettext("You solved this drill before, so it will not come back.");
}

class Drill extends PracticeTable {
  showsLeftovers = false;

  constructor() {
    super();
    const { hand, you } = this.state;
    const fromYou = (bySeat) => [...bySeat.slice(you), ...bySeat.slice(0, you)];
    byId("played-cards").append(drawHoldings(fromYou(start.played), fromYou(hand.names)));
    this.room.classList.toggle("has-one-row", split(hand.cards).length <= 7);
    this.prompt =
      hand.turn === you
        ? byId("coach").textContent
        : gettext("Your four pairs can chop now. Play them, or pass.");
    this.ask(this.prompt);
  }

  hint() {
    this.say(byId("after").dataset.hint);
  }

  async move(action) {
    const reply = await post([["move", action]]);
    if (reply.error) {
      flash(reply.message);
      return this.ask(this.prompt);
    }
    await this.follow(reply.states);
    if (reply.next) {
      byId("next").href = reply.next;
      setText(byId("next"), byId("next").dataset.nextDrill);
    }
    const { right, decision } = reply;
    const praise =
      action === decision.best ? gettext("That is the best move!") : gettext("That is just as good!");
    const miss = action === decision.played ? gettext("The same mistake") : gettext("There is a better move");
    this.conclude(right ? praise : miss, drawVerdict(action, reply), fateText(reply));
    return right && playSound("win");
  }
}

new Drill();
