// Puts every time on the page in the reader's own zone, also in parts that are drawn later. See `moment` in formats.py.

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const language = document.documentElement.lang;
const english = language === "en";
const format = (options) => new Intl.DateTimeFormat(english ? "en-GB" : language, options);
/** @type {Intl.DateTimeFormatOptions} */
const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
// As the server writes them: the day first and, in English, the month by its name.
const date = { day: english ? "numeric" : "2-digit", month: english ? "short" : "2-digit", year: "numeric" };
const hour = format(clock);
const plain = format({ ...date, ...clock });
const withZone = format({ ...date, ...clock, timeZoneName: "short" });
const weekday = format({ weekday: "long" });
const nearDay = new Intl.RelativeTimeFormat(language, { numeric: "auto" });

/** Minutes ahead of UTC, from the end of "2027-01-31T19:30:00+07:00". */
function offsetOf(text) {
  const [, sign, hours, minutes] = /([+-])(\d\d):(\d\d)$/.exec(text);
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
}

/** Counts the days of the reader's calendar. */
const dayNumber = (at) => Date.UTC(at.getFullYear(), at.getMonth(), at.getDate()) / DAY;

function wordsFor(time) {
  const at = new Date(time.dateTime);
  // Outside the site's zone the reader's is named, or they could not tell this from a time that a friend told them.
  const abroad = -at.getTimezoneOffset() !== offsetOf(time.dateTime);
  const daysAhead = dayNumber(at) - dayNumber(new Date());
  if (!abroad && Math.abs(daysAhead) <= 1) {
    const day = nearDay.format(daysAhead, "day").toLowerCase();
    return english ? `${day}, ${hour.format(at)}` : `${hour.format(at)} ${day}`;
  }
  const day = time.closest("[data-weekday]") ? `${weekday.format(at)}, ` : "";
  return day + (abroad ? withZone : plain).format(at);
}

function showTimes(selector) {
  for (const time of document.querySelectorAll(selector)) {
    time.title ||= time.textContent;
    const words = wordsFor(time);
    if (time.textContent !== words) time.textContent = words;
  }
}

const showAll = () => showTimes("time[data-local]");
const showNew = () => showTimes("time[data-local]:not([title])");

showAll();
new MutationObserver(showNew).observe(document.body, { childList: true, subtree: true });
// A page may stay open past midnight, when "today" becomes "yesterday".
setInterval(showAll, MINUTE);
document.addEventListener("visibilitychange", showAll);
