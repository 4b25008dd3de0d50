// What a tap on a seat offers: sit there, add a bot, see a profile, follow, mute, report, remove.
import { byId, html } from "../../common/dom.js";
import { botLabel, fill } from "../../common/words.js";
import { isLive } from "../../board/view.js";
import { isMuted, setMuted } from "../../chat/mutes.js";
import { choice, offerChoices } from "../choices.js";
import { flash } from "../notices.js";
import { botChoices } from "./add-bots.js";
import { wagerText } from "./wager.js";

const REPORTABLE_MESSAGES = 5;

/** @param {Game} game */
const forEmptySeat = (game, seat) => [
  ...botChoices(game, seat),
  choice(gettext("Invite a friend"), () => byId("invite").click(), "primary"),
];

/** How to reach the operator, if the site says. Its link must not take the player from the table. */
function siteContact() {
  const contact = /** @type {PageElement} */ (
    byId("site-contact").content.firstElementChild?.cloneNode(true)
  );
  contact?.querySelector("a")?.setAttribute("target", "_blank");
  return contact;
}

/**
 * A report names a message, so the player picks one of the latest.
 * @param {Game} game
 */
function chooseReport({ chat }, name) {
  const messages = chat.writtenBy(name).slice(-REPORTABLE_MESSAGES).reverse();
  const question = messages.length
    ? gettext("Which message of %(name)s should a moderator read?")
    : gettext("%(name)s has written nothing here to report. You can still mute or block them.");
  offerChoices(gettext("Report"), [
    html("p", {}, fill(question, { name })),
    ...messages.map(({ id, text }) => choice(text, () => chat.report(id), "is-quote")),
    siteContact(),
  ]);
}

/** The row has its height before its buttons come, so that the others stay put. */
function followOrBlock(name) {
  const row = html("div", { class: "row" });
  row.style.minHeight = "var(--tap)";
  import("../../friends/relation.js").then(({ showRelation }) => showRelation(row, name));
  return row;
}

/** @param {Game} game */
function forPlayer(game, seat) {
  const { seats, table, you, hand } = game.state;
  const { name, bot, rating, provisional, cards_left: cards, claimed_by: claimant } = seats[seat];
  const profile = byId("seat-menu").dataset.profile.replace("NAME", encodeURIComponent(name));
  const hosting = you != null && table.host === you && seat !== you;
  const inHand = isLive(hand) && cards != null;
  const another = !bot && name !== game.viewer;
  const muted = isMuted(name);
  // The seat may have changed while the menu was open, and one command removes either its claim or its player.
  const remove = () => {
    const now = game.state.seats[seat];
    if (now?.name === name && now.claimed_by === claimant) game.ask("remove", { seat });
    else flash(gettext("That seat has changed. Look again."));
  };
  return [
    bot && game.talk && html("p", {}, game.talk.opponentAt(seat).manner),
    bot &&
      html("p", { class: "muted" }, botLabel(bot), ". ", gettext("It sees only its own cards, as you do.")),
    seats[seat].guest && html("p", { class: "muted" }, gettext("A guest, who came in by name alone.")),
    seats[seat].program &&
      html("p", { class: "muted" }, gettext("A bot account: somebody's own program plays this seat.")),
    rating != null &&
      html(
        "p",
        {},
        fill(provisional ? gettext("Rating %(rating)s, provisional") : gettext("Rating %(rating)s"), {
          rating,
        }),
      ),
    seat === you && wagerText(game.state) && html("p", {}, wagerText(game.state)),
    !bot &&
      html(
        "a",
        { class: "button", href: profile, target: "_blank" },
        name === game.viewer ? gettext("Your profile and avatar") : gettext("See profile"),
      ),
    another && followOrBlock(name),
    another &&
      choice(muted ? gettext("Unmute this player") : gettext("Mute this player"), () => {
        setMuted(name, !muted);
        game.refresh();
      }),
    another && choice(gettext("Report"), () => chooseReport(game, name)),
    claimant && html("p", {}, fill(gettext("%(name)s takes this seat after the hand."), { name: claimant })),
    hosting &&
      claimant &&
      choice(fill(gettext("Do not give %(name)s this seat"), { name: claimant }), remove, "danger"),
    hosting && !claimant && !inHand && choice(gettext("Remove from the table"), remove, "danger"),
    hosting &&
      !claimant &&
      inHand &&
      html("p", { class: "hint" }, gettext("You can remove a player between hands.")),
  ];
}

/** @param {Game} game */
export function openSeatMenu(game, seat) {
  const player = game.state.seats[seat];
  offerChoices(player?.name ?? gettext("Empty seat"), (player ? forPlayer : forEmptySeat)(game, seat));
}
