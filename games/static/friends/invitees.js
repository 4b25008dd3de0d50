// The friends whom one tap invites: on Hội, on an event's page, and in the table's dialog.
import { byId, html } from "../common/dom.js";
import { Part } from "./part.js";

// Nothing tells the sender that an invitation has ended, so "Invited" is asked about again.
const LOOK_AGAIN_MS = 15000;
let atTable;

export function showInvitees(element, query = element.dataset.query) {
  const part = new Part(element, `invitees/?${query}`);
  setInterval(
    () => !document.hidden && element.querySelector("[aria-disabled]")?.offsetParent && part.refresh(),
    LOOK_AGAIN_MS,
  );
  return part;
}

export function showAtTable() {
  if (!atTable) {
    const element = html("div", { class: "invitees-at-table" });
    byId("invitation").querySelector(".dialog-body").before(element);
    atTable = showInvitees(element, `table=${byId("room").dataset.code}`);
  }
  atTable.refresh();
}
