// The felt that has the two ways to a hand: it draws the cards, and keeps true the line that names the bots' choices.
import { drawRow } from "../cards/cards.js";
import { byId, setText } from "../common/dom.js";
import "../common/preferences.js";

byId("showpiece").append(drawRow("2S 2C 2D 2H"));

const choices = byId("bot-choices");

function showChoices() {
  const labels = [...choices.querySelectorAll(":checked")].map((input) => input.parentElement.textContent);
  setText(byId("bot-choices-made"), labels.join(" · "));
}

choices.addEventListener("change", showChoices);
// The Back button may bring back other choices than the server drew.
addEventListener("pageshow", showChoices);
