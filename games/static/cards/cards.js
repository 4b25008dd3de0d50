// Draws cards, for every page. A card's width is the CSS variable --card-width.
import { svg } from "../common/dom.js";
import { EMBLEMS, RANK_STROKES, SUIT_SHAPES } from "./card-art.js";

export const RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];
const SUITS = ["S", "C", "D", "H"];
export const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));

export const rankName = (card) => card.slice(0, -1);
export const rankOf = (card) => RANKS.indexOf(rankName(card));
const suitOf = (card) => card.slice(-1);
export const strength = (card) => rankOf(card) * 4 + SUITS.indexOf(suitOf(card));
export const sorted = (cards) => [...cards].sort((a, b) => strength(a) - strength(b));

/** "3S 10C" → ["3S", "10C"]; null and "" → []. */
export const split = (text) => text?.match(/\S+/g) ?? [];

/** A card as it is read aloud. */
export function cardLabel(card) {
  const names = {
    S: gettext("%s of spades"),
    C: gettext("%s of clubs"),
    D: gettext("%s of diamonds"),
    H: gettext("%s of hearts"),
  };
  return interpolate(names[suitOf(card)], [rankName(card)]);
}

function face(card) {
  const suit = SUIT_SHAPES[suitOf(card)];
  const emblem = EMBLEMS[rankName(card)];
  const picture = (emblem ?? [["suit", suit]]).map(([kind, d]) => svg("path", { class: kind, d }));
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("path", { class: "rank", d: RANK_STROKES[rankName(card)], transform: "translate(12 11)" }),
    svg("path", { class: "suit", d: suit, transform: "translate(8 55) scale(.32)" }),
    svg("g", { transform: "translate(39 79) scale(.54)" }, ...picture),
  );
}

export function drawCard(card) {
  const element = document.createElement("span");
  element.className = "playing-card";
  element.dataset.card = card;
  element.dataset.suit = suitOf(card);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", cardLabel(card));
  element.append(face(card));
  return element;
}

export function drawBack() {
  const element = document.createElement("span");
  element.className = "playing-card is-back";
  return element;
}

/** An overlapping row, which squeezes to fit its parent. */
export function drawRow(text, row = document.createElement("span")) {
  row.classList.add("card-row");
  row.replaceChildren(...split(text).map(drawCard));
  return row;
}

/** Draws every <span data-cards="3S 4S"> under root. */
export function drawAll(root = document) {
  for (const row of root.querySelectorAll("[data-cards]")) drawRow(row.dataset.cards, row);
}
