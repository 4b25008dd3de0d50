// On every page but a table: the player's preferences, such as large print, and buttons that ask first.
import { bindPreferences } from "../common/preferences.js";

bindPreferences();

document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
