// What the page must tell: a refusal, the table's latest notice, and the state of the line.
import { byId, setText } from "../common/dom.js";
import { fill } from "../common/words.js";

// What happened to someone else goes away by itself.
const GOSSIP_SECONDS = 12;

let flashTimer;
let dismissed = null;
let current = null;

/** Shows a message for a few seconds. */
export function flash(text) {
  byId("flash").textContent = text;
  clearTimeout(flashTimer);
  flashTimer = setTimeout(() => (byId("flash").textContent = ""), 4500);
}

function noticeText({ kind, name }, viewer) {
  const aboutOthers = {
    removed: gettext("%(name)s was removed from the table."),
    idle: gettext("%(name)s did not get ready in time and lost the seat."),
    offline: gettext("%(name)s was offline too long and lost the seat."),
    insufficient_funds: gettext("%(name)s has too few chips for this table."),
    changed: gettext("The table's terms have changed. Check them and get ready again."),
    voided: gettext("The hand was voided and every wager went back."),
    closing: gettext("The table closes after this hand."),
    closed: gettext("This table has closed."),
    maintenance: gettext("Under maintenance: no new hands are dealt for now."),
  };
  const aboutViewer = {
    removed: gettext("You were removed from the table."),
    idle: gettext("You did not get ready in time and lost your seat."),
    offline: gettext("You were offline too long and lost your seat."),
    insufficient_funds: gettext("You have too few chips for this table."),
  };
  return fill((name === viewer && aboutViewer[kind]) || aboutOthers[kind] || "", { name });
}

export function renderNotice({ table: { notice } }, viewer, now) {
  current = JSON.stringify(notice);
  if (notice?.name && notice.name !== viewer && now - notice.at > GOSSIP_SECONDS) dismissed = current;
  const reason = notice?.reason && fill(gettext("Reason: %(reason)s"), { reason: notice.reason });
  const text = notice && current !== dismissed ? [noticeText(notice, viewer), reason].join(" ").trim() : "";
  setText(byId("notice-text"), text);
  byId("notice").hidden = !text;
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
  byId("line").hidden = status === "open";
  byId("line-sign-in").hidden = status !== "signed_out";
  byId("room").dataset.line = status;
}

byId("notice-close").addEventListener("click", () => {
  dismissed = current;
  byId("notice").hidden = true;
});
