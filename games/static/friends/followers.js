// Marks the Hội tab while somebody new follows the player, and shows each such notice once in this browser.
import { subscribe } from "../common/updates.js";

const mark = document.querySelector("#tab-community .dot");
const tell = () => import("./follower-notice.js").then(({ show }) => show());

/** @param {Protocol.Frame} frame */
function receive(frame) {
  if (frame.type !== "followers") return;
  mark.hidden = !frame.new;
  if (frame.new) tell();
}

// A television has no tabs.
if (mark) {
  subscribe({
    topic: "followers",
    onlyWhileVisible: true,
    opensNoSocket: !document.querySelector("[data-awaits-followers]"),
    heartbeatSeconds: 30,
    longestPauseMs: 30000,
    frame: receive,
  });
  if (!mark.hidden && !document.hidden) tell();
}
