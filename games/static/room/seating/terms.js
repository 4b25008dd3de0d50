// A table's terms, which a visitor reads before sitting down.
import { byId, html } from "../../common/dom.js";
import { fill, number } from "../../common/words.js";

const badges = JSON.parse(byId("house-rule-badges").textContent);
// A page that outlives an upgrade may meet a rule that it has no words for.
const houseRule = (key, value) => badges[key]?.[value] ?? `${key}: ${value}`;

export const stakeText = (table) => fill(gettext("%(stake)s chips a card"), { stake: number(table.stake) });

export function nextTermsText(terms) {
  const parts = [
    stakeText(terms),
    fill(gettext("%(count)s seats"), { count: terms.seats }),
    fill(gettext("%(seconds)s s a turn"), { seconds: terms.turn_seconds }),
  ];
  return fill(gettext("After this hand: %(terms)s"), { terms: parts.join(", ") });
}

export function drawTerms(table) {
  const rules = Object.entries(table.house_rules).map(([key, value]) => houseRule(key, value));
  const plain = [
    stakeText(table),
    fill(gettext("%(seconds)s s a turn"), { seconds: table.turn_seconds }),
    table.private && gettext("Private table"),
    !rules.length && gettext("Standard rules"),
  ];
  return [
    ...plain.filter(Boolean).map((text) => html("li", { class: "badge" }, text)),
    ...rules.map((text) => html("li", { class: "badge is-house-rule" }, text)),
    table.next_terms && html("li", { class: "badge is-coming" }, nextTermsText(table.next_terms)),
  ];
}
