// What the page must tell: a refusal, the table's latest notice, and the state of the line.
import { byId, setText } from "../common/dom.js";
import { holdTaps, setShown } from "../common/steady.js";
import { fill } from "../common/words.js";
import { hostNews } from "./host/changes.js";
import { withMark } from "./seating/programs.js";
import { changesText, nextTermsText, termsOf } from "./seating/terms.js";

// News that asks nothing of the viewer goes away by itself.
const NEWS_SECONDS = 12;

/** The words of the viewer's suspension, if there was one when the page was drawn. */
export const suspension = byId("suspension-text")?.content.textContent.trim();

export { flash } from "./flash.js";

function noticeText({ kind, name }, viewer, chips) {
  const aboutOthers = {
    removed: gettext("%(name)s was removed from the table."),
    idle: gettext("%(name)s did not get ready in time and lost the seat."),
    offline: gettext("%(name)s was offline too long and lost the seat."),
    insufficient_funds: gettext("%(name)s has too few chips for this table."),
    changed: gettext("The table's terms have changed. Check them and get ready again."),
    changing: gettext("The table's terms change after this hand."),
    voided: chips ? gettext("The hand was voided and every wager went back.") : gettext("The hand was voided, so it does not count."),
    closing: gettext("The table closes after this hand."),
    closed: gettext("This table has closed."),
    moved: gettext("%(name)s moved to another table."),
  };
  const aboutViewer = {
    moved: gettext("This table has closed."),
    removed: gettext("You were removed from the table."),
    idle: gettext("You did not get ready in time and lost your seat."),
    offline: gettext("You were offline too long and lost your seat."),
    insufficient_funds: gettext("You have too few chips for this table."),
  };
  return fill((name === viewer && aboutViewer[kind]) || aboutOthers[kind] || "", { name: withMark(name) });
}

export class Notices {
  #dismissed = new Set();
  #shown = [];
  #news = null;
  /** What the latest change of terms changed, if this page saw it happen. */
  #changes = "";

  constructor(viewer) {
    this.viewer = viewer;
    byId("notice-close").addEventListener("click", () => {
      for (const { key } of this.#shown) this.#dismissed.add(key);
      byId("notice").hidden = true;
    });
  }

  /** Shows something that the page found out by itself. */
  tell(text, now) {
    this.#news = { key: `${now} ${text}`, text, until: now + NEWS_SECONDS };
  }

  follow(before, state) {
    const { table, now } = state;
    if (before?.table.maintenance?.notice !== table.maintenance?.notice) this.#dismissed.delete("maintenance");
    if (!table.set_aside) this.#dismissed.delete("fault");
    if (!before) return;
    if (state.hand && state.hand.id !== before.hand?.id) this.#news = null;
    this.#changes = changesText(termsOf(before), termsOf(state)) || this.#changes;
    const news = hostNews(before, state, this.viewer);
    if (news) this.tell(news, now);
  }

  render(state, now) {
    const { notice, maintenance, next_terms: nextTerms, set_aside: setAside } = state.table;
    const items = [
      suspension && { key: "suspension", text: suspension },
      maintenance && { key: "maintenance", text: [gettext("Under maintenance: no new hands are dealt for now."), maintenance.notice].join(" ") },
      setAside && { key: "fault", text: gettext("This table has a fault and waits for staff. Its clock is stopped, and you may leave.") },
      notice && this.#fromServer(notice, state),
      nextTerms && { key: JSON.stringify(nextTerms), text: nextTermsText(state) },
      this.#news,
    ];
    this.#shown = items.filter((item) => item?.text && !this.#dismissed.has(item.key) && !(now > item.until));
    const text = this.#shown.map((item) => item.text).join("\n");
    if (text !== byId("notice-text").textContent) holdTaps(byId("notice"));
    setText(byId("notice-text"), text);
    byId("notice").hidden = !text;
  }

  #fromServer(notice, { table, hand }) {
    // The switch itself is in every state, and a notice of it may be out of date.
    if (notice.kind === "maintenance") return null;
    const reason = notice.reason && fill(gettext("Reason: %(reason)s"), { reason: notice.reason });
    // With new terms the name is the host's, and it is the others who must read them.
    const aboutTerms = ["changed", "changing"].includes(notice.kind);
    const passing = notice.name && (notice.name === this.viewer) === aboutTerms;
    const text = notice.kind === "changed" && notice.name && this.#changes
      ? fill(gettext("%(name)s changed the terms: %(changes)s."), { name: withMark(notice.name), changes: this.#changes })
      : noticeText(notice, this.viewer, Boolean((hand ?? table).stake));
    return {
      key: JSON.stringify(notice),
      text: [text, reason].join(" ").trim(),
      until: passing ? notice.at + NEWS_SECONDS : Infinity,
    };
  }
}

export function showLine(status) {
  const texts = {
    open: "",
    lost: gettext("Connection lost. Reconnecting…"),
    failed: gettext("Cannot reach the table. Check your network; still trying…"),
    crowded: gettext("Too many tabs or taps. Close other tabs; trying again soon…"),
    signed_out: gettext("You have been signed out."),
    gone: gettext("This table no longer exists."),
  };
  setText(byId("line-text"), texts[status]);
  setShown(byId("line"), status !== "open");
  byId("line-sign-in").hidden = status !== "signed_out";
  byId("room").dataset.line = status;
}
