// The list of tables. A row keeps its place for as long as someone may be reaching for it.
import { drawAvatar } from "../common/avatar.js";
import { byId, html, redraw, setInert, setText } from "../common/dom.js";
import { holdTaps, setShown } from "../common/steady.js";
import { number } from "../common/words.js";
import { namesOf } from "../common/house-rules.js";
import { showNames } from "./names.js";

const GAP_MS = 3000;
const list = byId("tables");

function newRow(code) {
  const row = /** @type {PageElement} */ (byId("table-row").content.firstElementChild.cloneNode(true));
  row.dataset.code = code;
  for (const [part, name] of [
    [".sit", "formaction"],
    [".watch", "href"],
  ]) {
    const control = row.querySelector(part);
    control.setAttribute(name, control.getAttribute(name).replace("CODE", code));
  }
  return row;
}

/** @param {Protocol.ListedTable} table */
const drawChairs = ({ seats, names, avatars, bots }) =>
  Array.from({ length: seats }, (_, seat) => {
    const bot = seat - names.length;
    if (bot < 0) return drawAvatar(names[seat], null, avatars?.[seat]);
    return bot < bots ? drawAvatar("", null, `bot-${bot}`) : html("span", { class: "face is-free" });
  });

/** @param {Protocol.ListedTable} table */
function fill(row, table) {
  const part = (selector) => row.querySelector(selector);
  const free = ngettext("%(free)s free seat", "%(free)s free seats", table.free);
  const dear = table.least_funds > Number(list.dataset.funds);
  const inPoints = list.dataset.pointScorings.split(" ").includes(String(table.house_rules.scoring));
  const unit = table.chips ? (inPoints ? "points" : "cards") : "none";

  setText(part(".stake strong"), table.chips ? number(table.stake) : "");
  for (const words of row.querySelectorAll("[data-unit]")) words.hidden = words.dataset.unit !== unit;
  part(".little-table").dataset.size = String(table.seats);
  redraw(part(".chairs"), [table.names, table.avatars, table.bots, table.seats], () => drawChairs(table));
  setText(part(".vacancies"), table.free ? interpolate(free, table, true) : gettext("Full"));
  showNames(part(".names"), table);
  setText(part(".turn"), interpolate(gettext("%(seconds)s s a turn"), { seconds: table.turn_seconds }, true));
  part(".turn").hidden = table.turn_seconds === Number(list.dataset.turnSeconds);
  part(".playing").hidden = table.phase === "waiting";
  part(".waiting").hidden = table.phase !== "waiting";
  part(".bots").hidden = !table.bots;
  part(".locked").hidden = !(table.chips && "guest" in list.dataset);
  part(".programs").hidden = !table.programs;
  part(".dear").hidden = !dear;
  setShown(part(".sit"), !dear && table.free > 0 && (table.programs || !("program" in list.dataset)));
  const rules = namesOf(table.house_rules);
  redraw(part(".rules"), rules, () => rules.map((words) => html("span", { class: "badge" }, words)));
}

/** A table that has gone leaves a gap, which a new one may take a little later. */
function vacate(row) {
  delete row.dataset.code;
  row.classList.add("is-gone");
  setInert(row, true);
  setTimeout(() => {
    row.classList.add("is-free");
    trim();
  }, GAP_MS);
}

function trim() {
  // A page that is scrolled down would slide as it gets shorter.
  while (scrollY === 0 && list.lastElementChild?.matches(".is-free")) list.lastElementChild.remove();
  byId("open-tables").hidden = list.children.length === 0;
}

function place(row) {
  list.append(row);
  [...list.querySelectorAll(".is-free")]
    .find((gap) => gap.offsetHeight === row.offsetHeight)
    ?.replaceWith(row);
  holdTaps(row);
}

/** With `afresh`, nobody has been looking, so the rows take the server's order and the gaps close. */
/** @param {Protocol.ListedTable[]} tables */
export function showTables(tables, afresh) {
  const height = list.offsetHeight;
  if (afresh) list.replaceChildren();
  if (tables.length) byId("open-tables").hidden = false; // A row is measured as it is placed.
  const rows = new Map([...list.querySelectorAll("[data-code]")].map((row) => [row.dataset.code, row]));
  for (const table of tables) {
    const row = rows.get(table.code) ?? newRow(table.code);
    fill(row, table);
    if (!rows.delete(table.code)) place(row);
  }
  rows.forEach(vacate);
  trim();
  if (list.offsetHeight !== height) holdTaps(document.querySelector(".colophon"));
}
