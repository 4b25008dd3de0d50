// Keeps the lobby, which the server drew first, up to date.
import { announced, showAnnouncement } from "../announcement/announcement.js";
import { byId, setText } from "../common/dom.js";
import { subscribe } from "../common/updates.js";
import { showMaintenance } from "./maintenance.js";
import "./parts.js";
import { showTables } from "./rows.js";
import "./ways.js";

// On a slow line the player is back among the old rows before the new ones come.
const RETURN_MS = 500;
const link = byId("link");

let returnedAt = -Infinity;

function showLive(live) {
  link.toggleAttribute("data-live", live);
  setText(link, live ? "" : gettext("Reconnecting…"));
}

/** @param {Protocol.Frame} frame */
function receive(frame) {
  if (frame.type === "announcement") showAnnouncement(frame);
  if (frame.type !== "lobby") return;
  showLive(true);
  showMaintenance(frame.maintenance ?? null);
  showTables(frame.tables, performance.now() - returnedAt < RETURN_MS);
  returnedAt = -Infinity;
}

subscribe({
  topic: "lobby",
  query: announced,
  onlyWhileVisible: true,
  heartbeatSeconds: 5,
  longestPauseMs: 15000,
  frame: receive,
  live: showLive,
  signedOut: () => location.reload(),
});
document.addEventListener("visibilitychange", () => (returnedAt = performance.now()));
// Brought back by the Back button, the page would show an old wallet and seat.
addEventListener("pageshow", (event) => event.persisted && location.reload());
