// What the page must tell: the table's notices, its own findings, and the state of the line.
import { byId, setText } from "../common/dom.js";
import { holdTaps, setShown } from "../common/steady.js";
import { isRunning } from "./banners.js";
import { hostNews } from "./host/changes.js";
import { isOwnLoss, UnreadNotices } from "./news/unread.js";
import { noticeText } from "./news/words.js";
import { changesText, nextTermsText, termsOf } from "./seating/terms.js";

const LASTING = ["suspension", "maintenance", "fault"];
// These count only the time for which an item was on a screen that somebody could see.
const READ_SECONDS = 4;
const NEWS_SECONDS = 12;
const BACKLOG_SECONDS = 7;

/** The words of the viewer's suspension, if there was one when the page was drawn. */
export const suspension = byId("suspension-text")?.content.textContent.trim();

export { flash } from "./flash.js";

/** News that asks nothing of the viewer goes away by itself. With new terms the name is the host's, and the others must read them. */
const isPassing = ({ kind, name }, viewer) =>
  kind === "bots" || (Boolean(name) && (name === viewer) === ["changed", "changing"].includes(kind));

/**
 * Whether what has happened since makes a notice misleading.
 * @param {Protocol.Notice} notice
 * @param {State} state
 */
function isOvertaken(notice, { table, seats, you }, viewer) {
  if (notice.kind === "changing") {
    const same = table.notices.filter(
      ({ number, reason }) => number >= notice.number && reason === notice.reason,
    );
    const withdrawn = !same.some(({ number }) => number === notice.number);
    return withdrawn || same.some(({ kind }) => kind === "changed");
  }
  // They have sat down again. One who is short of chips keeps the seat, and a leaver's is theirs until the hand ends.
  return (
    isOwnLoss(notice, viewer) &&
    notice.kind !== "insufficient_funds" &&
    Boolean(seats[you]) &&
    !seats[you].left
  );
}

export class Notices {
  /** The keys of the standing facts that the viewer has closed. */
  #dismissed = new Set();
  /** What has happened and is still to be read, oldest first. */
  #news = [];
  #shown = [];
  #drawnAt = null;

  constructor(code, viewer) {
    this.viewer = viewer;
    this.unread = new UnreadNotices(code, viewer);
    byId("notice-close").addEventListener("click", () => {
      for (const { key } of this.#shown) if (key) this.#dismissed.add(key);
      this.#drop((item) => this.#shown.includes(item));
      byId("notice").hidden = true;
    });
  }

  /** Shows something that the page found out by itself. */
  tell(text) {
    this.#drop((item) => !item.notice && item.text === text);
    this.#news.push({ text, seen: 0, seconds: NEWS_SECONDS });
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  follow(before, state) {
    const { table, hand } = state;
    if (before?.table.maintenance?.notice !== table.maintenance?.notice)
      this.#dismissed.delete("maintenance");
    if (!table.set_aside) this.#dismissed.delete("fault");
    if (before && hand && hand.id !== before.hand?.id) {
      // The page's own remarks make way for the cards, unless nobody can have seen them.
      this.#drop((item) => !item.notice && !document.hidden && this.#shown.includes(item));
      for (const item of this.#news) Object.assign(item, { old: true, seconds: READ_SECONDS });
    }
    this.#takeNotices(before, state);
    const news = before && hostNews(before, state, this.viewer);
    if (news) this.tell(news);
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  #takeNotices(before, state) {
    const { table, hand } = state;
    const changes = before && changesText(termsOf(before), termsOf(state));
    const chips = Boolean((hand?.voided ? hand : (before?.hand ?? table)).stake);
    for (const notice of this.unread.take(state)) {
      // A deal clears `table.notice`.
      const old = !table.notice || (notice.kind === "voided" && Boolean(hand) && !hand.voided);
      const seconds = old || isPassing(notice, this.viewer) ? NEWS_SECONDS : Infinity;
      // The line's own news tells of the latest rotation, beside the bill.
      if (notice.kind === "rotated" && notice.number === table.notice?.number)
        this.unread.markRead(notice.number);
      else this.#news.push({ notice, changes, chips, old, seen: 0, seconds });
    }
    this.#drop(({ notice }) => notice && isOvertaken(notice, state, this.viewer));
    for (const item of this.#news)
      if (item.notice) item.text = noticeText(item.notice, state, this.viewer, item);
    this.#drop(({ text }) => !text);
  }

  /** @param {State} state */
  render(state) {
    this.#countReading();
    const { maintenance, next_terms: nextTerms, set_aside: setAside } = state.table;
    const items = [
      // One at a time and first, where a long banner is not cut short.
      this.#news[0],
      suspension && { key: "suspension", text: suspension },
      maintenance && {
        key: "maintenance",
        text: [gettext("Under maintenance: no new hands are dealt for now."), maintenance.notice].join(" "),
      },
      setAside && {
        key: "fault",
        text: gettext("This table has a fault and waits for staff. Its clock is stopped, and you may leave."),
      },
      nextTerms && { key: JSON.stringify(nextTerms), text: nextTermsText(state) },
    ];
    this.#shown = items.filter((item) => item && !this.#dismissed.has(item.key));
    const text = [...new Set(this.#shown.map((item) => item.text))].join("\n");
    if (text !== byId("notice-text").textContent) holdTaps(byId("notice"));
    setText(byId("notice-text"), text);
    byId("notice").hidden = !text;
    byId("notice").classList.toggle(
      "is-lasting",
      this.#shown.some(({ key }) => LASTING.includes(key)),
    );
  }

  #countReading() {
    const now = performance.now() / 1000;
    // A device that slept has shown nothing meanwhile.
    const elapsed = Math.min(1, now - (this.#drawnAt ?? now));
    this.#drawnAt = now;
    const [item] = this.#news;
    if (this.#shown.includes(item) && !document.hidden && isRunning(byId("notice"))) {
      item.seen += elapsed;
      if (item.seen >= READ_SECONDS) this.#markRead(item);
    }
    const longest = this.#news.length > 1 ? BACKLOG_SECONDS : Infinity;
    this.#drop(({ seen, seconds }) => seen >= Math.min(seconds, longest));
  }

  #drop(isDone) {
    for (const item of this.#news.filter(isDone)) this.#markRead(item);
    this.#news = this.#news.filter((item) => !isDone(item));
  }

  #markRead(item) {
    if (item.notice && !item.read) this.unread.markRead(item.notice.number);
    item.read = true;
  }
}

export function showLine(status) {
  const texts = {
    open: "",
    lost: gettext("Connection lost. Reconnecting…"),
    failed: gettext("Cannot reach the table. Check your network; still trying…"),
    refused: gettext(
      "The site answers, but the table does not. Its operator should run tienlen doctor and check --url. Still trying…",
    ),
    crowded: gettext("Too many tabs or taps. Close other tabs; trying again soon…"),
    signed_out: gettext("You have been signed out."),
    gone:
      "club" in byId("room").dataset
        ? gettext("You are no longer in this club.")
        : gettext("This table no longer exists."),
  };
  setText(byId("line-text"), texts[status]);
  setShown(byId("line"), status !== "open");
  byId("line-sign-in").hidden = status !== "signed_out";
  byId("room").dataset.line = status;
}
