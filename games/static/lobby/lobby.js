// Keeps the list of tables, which the server drew first, up to date.
import { html, redraw, setText } from "../common/dom.js";

const SIGNED_OUT = 4401;
const LONGEST_PAUSE_MS = 15000;
const list = document.getElementById("tables");
const link = document.getElementById("link");
const numbers = new Intl.NumberFormat(document.documentElement.lang);

function newRow(code) {
  const row = document.getElementById("table-row").content.firstElementChild.cloneNode(true);
  row.dataset.code = code;
  for (const [part, name] of [[".sit", "formaction"], [".watch", "href"]]) {
    const control = row.querySelector(part);
    control.setAttribute(name, control.getAttribute(name).replace("CODE", code));
  }
  return row;
}

function fill(row, table) {
  const part = (selector) => row.querySelector(selector);
  const people = table.names.length;
  const place = (seat) => (seat < people ? "person" : seat < people + table.bots ? "bot" : "free");
  const places = Array.from({ length: table.seats }, (_, seat) => place(seat));
  const free = ngettext("%(free)s free seat", "%(free)s free seats", table.free);
  const dear = table.stake > Number(list.dataset.highestStake);

  setText(part(".stake strong"), numbers.format(table.stake));
  redraw(part(".dots"), places, () => places.map((kind) => html("i", { class: kind })));
  setText(part(".room"), table.free ? interpolate(free, table, true) : gettext("Full"));
  setText(part(".names"), table.names.join(", "));
  setText(part(".turn"), interpolate(gettext("%(seconds)s s a turn"), { seconds: table.turn_seconds }, true));
  part(".turn").hidden = table.turn_seconds === Number(list.dataset.turnSeconds);
  part(".playing").hidden = table.phase === "waiting";
  part(".bots").hidden = !table.bots;
  part(".dear").hidden = !dear;
  part(".sit").hidden = dear || !table.free;
  for (const badge of row.querySelectorAll("[data-rule]")) {
    badge.hidden = String(table.house_rules[badge.dataset.rule]) !== badge.dataset.value;
  }
}

/** Rows are kept and moved only when they must be, so that a tap or the focus on one is not lost. */
function show(tables) {
  const listed = new Set(tables.map((table) => table.code));
  const rows = new Map([...list.children].map((row) => [row.dataset.code, row]));
  for (const [code, row] of rows) if (!listed.has(code)) row.remove();
  const focused = document.activeElement;
  tables.forEach((table, index) => {
    const row = rows.get(table.code) ?? newRow(table.code);
    fill(row, table);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  document.getElementById("no-tables").hidden = tables.length > 0;
}

let socket;
let retry;
let failures = 0;

function connect() {
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/lobby/`);
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type !== "lobby") return;
    failures = 0;
    link.dataset.live = "";
    setText(link, "");
    show(frame.tables);
  };
  socket.onclose = ({ code }) => {
    if (code === SIGNED_OUT) return location.reload();
    delete link.dataset.live;
    setText(link, gettext("Reconnecting…"));
    // Spread out, so that a restarted server is not met by every lobby at once.
    retry = setTimeout(connect, Math.min(LONGEST_PAUSE_MS, 1000 * 2 ** failures++) * (0.5 + Math.random()));
  };
}

/** A hidden page needs no list, and a phone that slept may hold a dead socket. */
function follow() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = null;
    socket.close();
  }
  if (!document.hidden) connect();
}

document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
// Brought back by the Back button, the page would show an old wallet and seat.
addEventListener("pageshow", (event) => event.persisted && location.reload());
follow();
