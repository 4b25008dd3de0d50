// Small comforts on every page. The pages work without them.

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

// A double tap would open a table and then be refused a second one. After a while it is a real retry.
const DOUBLE_TAP_MS = 3000;
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (event.timeStamp - sentAt < DOUBLE_TAP_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pagehide", () => (sentAt = -Infinity));
