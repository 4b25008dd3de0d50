// Says that a member sits alone at a club's table, until the viewer puts that away.
import { html } from "../common/dom.js";
import { accountStore } from "../common/storage.js";
import { markTitle } from "../common/title.js";
import { Part } from "../friends/part.js";

const MOST_REMEMBERED = 20;
const holder = html("div", { class: "club-notice", "aria-live": "polite" });
const part = new Part(holder, "");
/** @type {Protocol.ClubNews[]} */
let latest = [];
let shown = null;

const putAway = () => [accountStore.read("club-tables-seen") ?? []].flat();

/** @param {Protocol.ClubNews[]} clubs */
export function show(clubs) {
  latest = clubs;
  const calling = clubs.filter((club) => club.alone_at && !putAway().includes(club.alone_at));
  markTitle("club", calling.length > 0, gettext("Somebody is waiting for company"));
  // Hội and the club's own page show it already.
  const unseen = ({ code }) =>
    !document.querySelector(`[data-shows-club="${code}"], [data-member-of="${code}"]`);
  const table = calling.find(unseen)?.alone_at ?? null;
  if (table === shown) return;
  shown = table;
  holder.hidden = !table;
  part.path = `/clubs/parts/notice/?table=${table ?? ""}`;
  part.refresh();
}

holder.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-puts-away]")) return;
  accountStore.write("club-tables-seen", [...putAway(), shown].slice(-MOST_REMEMBERED));
  show(latest);
});
document.body.append(holder);
