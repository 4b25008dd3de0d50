// The felt that has the two ways to a hand: it draws the cards, and keeps true the line that names the bots' choices.
import { byId, setText } from "../common/dom.js";
import "../site/pictures.js";

const choices = byId("bot-choices");

function showChoices() {
  const labels = [...choices.querySelectorAll(":checked")].map((input) => input.parentElement.textContent);
  setText(byId("bot-choices-made"), labels.join(" · "));
}

choices.addEventListener("change", showChoices);
// The Back button may bring back other choices than the server drew.
addEventListener("pageshow", showChoices);
