// Small comforts on every page. The pages work without them.
import { bindPreferences } from "../common/preferences.js";

bindPreferences();

const moments = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "short", timeStyle: "short" });
for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = moments.format(new Date(time.dateTime));
}

const menu = document.querySelector(".menu");
if (menu) {
  document.addEventListener("click", (event) => {
    if (!menu.contains(event.target)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}
