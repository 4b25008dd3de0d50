// One seat of the table view.
import { drawBack, drawCard, split } from "../cards/cards.js";
import { html, redraw, setText, svg } from "../common/dom.js";
import { holdTaps } from "../common/steady.js";
import { botLabel, cardCount, fill, labelledName, markOf, number, signed } from "../common/words.js";
import { drawAvatar, icon } from "../common/avatar.js";
import { shortName, widthOf } from "../common/short-names.js";
import { standingLabel } from "./places.js";

export const LAST_SECONDS = 5;
const FEW_CARDS = 2;
const CROWN = "M4 18 2 7l6 4 4-7 4 7 6-4-2 11z";
const PLUS = "M12 6v12M6 12h12";

/**
 * The most telling first, because a short table shows only one.
 * @param {Protocol.SeatState} player
 */
function tagsOf(player, { live, showdown, money, standing }) {
  // A time-out is tagged only as a pass, which lasts no longer than its trick.
  const pass = player.timed_out ? ["late", gettext("Out of time")] : ["passed", gettext("Passed")];
  const outcome = [standing && [`place is-${standing}`, standingLabel(standing)], ...money].filter(Boolean);
  if (showdown) return outcome;
  return [
    ...outcome,
    player.left && ["away", gettext("Has left")],
    player.absent && !player.left && ["away", pgettext("entrant", "Away")],
    live && player.passed && !player.left && !standing && pass,
    player.offline && !player.left && !player.absent && ["away", gettext("Offline")],
    !live && player.ready && ["ready", pgettext("seat", "Ready")],
    live && player.cards_left == null && ["passed", gettext("Next hand")],
    player.leaving && ["passed", gettext("Last hand")],
    player.claimed_by && ["passed", fill(gettext("Next: %(name)s"), { name: shortName(player.claimed_by) })],
  ].filter(Boolean);
}

/**
 * A question mark says that it is provisional, as in chess.
 * @param {Protocol.SeatState} player
 */
const ratingText = (player) => player?.rating != null && `★${player.rating}${player.provisional ? "?" : ""}`;

export class Seat {
  constructor(index, onPress) {
    this.face = html("span", { class: "seat-face" });
    this.seconds = html("span", { class: "seat-seconds", role: "timer" });
    this.avatar = html(
      onPress ? "button" : "span",
      { class: "seat-avatar", type: onPress && "button", click: onPress && (() => onPress(index)) },
      this.face,
      svg(
        "svg",
        { class: "seat-ring", viewBox: "0 0 40 40", "aria-hidden": "true" },
        svg("circle", { cx: 20, cy: 20, r: 18.5, pathLength: 1 }),
      ),
      this.seconds,
    );
    this.pressable = Boolean(onPress);
    this.plate = html("div", { class: "seat-plate" });
    this.mark = html("span", { class: "seat-mark" });
    this.stack = html("div", { class: "seat-stack" });
    this.tags = html("div", { class: "seat-tags" });
    this.cards = html("div", { class: "seat-cards" });
    this.element = html(
      "div",
      { class: "seat", "data-seat": index, role: "group" },
      this.avatar,
      this.mark,
      this.plate,
      this.stack,
      this.tags,
      this.cards,
    );
  }

  /**
   * `player` is an entry of the state's seats, or null. `called` is their name, shortened if need be.
   * @param {Protocol.SeatState} player
   */
  render(
    player,
    { called, place, live, showdown, turn, host, rated, balance, money, total, standing, counted },
  ) {
    const name = player?.name ?? gettext("Empty seat");
    this.element.dataset.place = place;
    this.element.setAttribute("aria-label", name);
    if (this.pressable) this.avatar.setAttribute("aria-label", name);
    this.element.classList.toggle("is-empty", !player);
    this.element.classList.toggle("is-turn", turn);
    this.element.classList.toggle(
      "is-out",
      Boolean(player && ((live && player.passed) || player.offline || player.left)),
    );

    const newcomer = redraw(this.face, [player?.name, player?.bot, player?.avatar], () => [
      player ? drawAvatar(name, player.bot, player.avatar) : icon(PLUS),
    ]);
    if (newcomer && this.pressable) holdTaps(this.avatar);
    setText(this.mark, markOf(player));
    this.mark.hidden = !markOf(player);
    const detail = player?.bot
      ? botLabel(player.bot)
      : balance != null
        ? number(balance)
        : rated && ratingText(player);
    const shown = player?.bot ? labelledName(name, player.bot) : (called ?? name);
    this.plate.style.setProperty("--name-width", widthOf(shown));
    redraw(this.plate, [shown, detail, host, total], () => [
      host && html("span", { class: "seat-host", role: "img", "aria-label": gettext("Host") }, icon(CROWN)),
      html("span", { class: "seat-name" }, html("bdi", {}, shown)),
      // With no unit, so that nobody takes it for a count of cards.
      total != null &&
        html("span", { class: "seat-total" }, html("small", {}, gettext("Total")), " ", signed(total)),
      detail && html("span", { class: "seat-detail" }, detail),
    ]);
    const count = live && counted && !standing ? player?.cards_left : null;
    redraw(this.stack, count ?? null, () =>
      count == null
        ? []
        : [
            drawBack(),
            html(
              "b",
              { role: "img", "aria-label": cardCount(count), class: count <= FEW_CARDS && "is-few" },
              String(count),
            ),
          ],
    );
    const tags = player ? tagsOf(player, { live, showdown, money, standing }) : [];
    this.element.classList.toggle("has-tags", tags.length > 0);
    redraw(this.tags, tags, () =>
      tags.map(([kind, text]) => html("span", { class: `seat-tag is-${kind}` }, text)),
    );
  }

  /** Lays cards face up, and marks those that are `rotten`, or all if the seat is `frozen`. */
  showCards(cards, rotten, frozen) {
    this.cards.classList.toggle("is-frozen", frozen);
    redraw(this.cards, [cards, rotten], () =>
      split(cards).map((card, place) => {
        const element = drawCard(card);
        element.classList.toggle("is-rotten", rotten.includes(card));
        element.style.setProperty("--place", String(place));
        return element;
      }),
    );
  }

  /** Shows `left` seconds out of `total` on the ring; null hides it. */
  showTime(left, total) {
    this.element.classList.toggle("is-timed", left != null);
    this.element.classList.toggle("is-urgent", left != null && left <= LAST_SECONDS);
    setText(this.seconds, left == null ? "" : String(Math.ceil(left)));
    // The ring moves in whole degrees, because each new value makes the browser style the seat again.
    const degrees = left == null ? 0 : Math.round(360 * Math.max(0, 1 - left / total));
    this.element.style.setProperty("--spent", degrees / 360);
  }

  /** Shows words, or an element, in a bubble for a moment. */
  say(text) {
    this.element.querySelector(".seat-bubble")?.remove();
    const bubble = html("div", { class: "seat-bubble", "aria-hidden": "true" }, html("span", {}, text));
    this.element.append(bubble);
    setTimeout(() => bubble.remove(), 4500);
  }
}
