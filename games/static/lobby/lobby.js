// Keeps the lobby, which the server drew first, up to date.
import { announced, showAnnouncement } from "../announcement/announcement.js";
import { byId, setText } from "../common/dom.js";
import { showMaintenance } from "./maintenance.js";
import "./parts.js";
import { showTables } from "./rows.js";

const SIGNED_OUT = 4401;
const LONGEST_PAUSE_MS = 15000;
// On a slow line the player is back among the old rows before the new ones come.
const RETURN_MS = 500;
const link = byId("link");

let returnedAt = -Infinity;
let socket;
let retry;
let failures = 0;

function connect() {
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/lobby/?${announced()}`);
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "announcement") showAnnouncement(frame);
    if (frame.type !== "lobby") return;
    failures = 0;
    link.dataset.live = "";
    setText(link, "");
    showMaintenance(frame.maintenance ?? null);
    showTables(frame.tables, performance.now() - returnedAt < RETURN_MS);
    returnedAt = -Infinity;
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
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  if (!document.hidden) connect();
}

document.addEventListener("visibilitychange", () => {
  returnedAt = performance.now();
  follow();
});
addEventListener("online", follow);
// Brought back by the Back button, the page would show an old wallet and seat.
addEventListener("pageshow", (event) => event.persisted && location.reload());
follow();
