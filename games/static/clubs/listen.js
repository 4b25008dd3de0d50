// Listens, on every page of a club's member, for who is at its tables. The server draws what shows it.
import { subscribe } from "../common/updates.js";

const holders = [...document.querySelectorAll("[data-club-part]")];
const parts =
  holders.length > 0 &&
  import("../friends/part.js").then(({ Part }) => holders.map((one) => new Part(one, one.dataset.clubPart)));
const memberOf = document.querySelector("[data-member-of]")?.dataset.memberOf;
const awaits = document.querySelector("[data-awaits]")?.dataset.awaits;
let called = false;

/** @param {Protocol.Frame} frame */
function receive(frame) {
  if (frame.type !== "clubs") return;
  const has = (code) => frame.clubs.some((club) => club.code === code);
  // They were approved or removed, or the club has closed or has a new link.
  if ((awaits && has(awaits)) || (memberOf && !has(memberOf))) return location.reload();
  if (parts) parts.then((all) => all.forEach((part) => part.refresh()));
  document.dispatchEvent(new Event("club-news")); // The lobby's offer may have changed.
  called ||= frame.clubs.some((club) => club.alone_at);
  if (called) import("./notice.js").then(({ show }) => show(frame.clubs));
}

// A television shows nobody's clubs.
if (!document.querySelector("[data-stays]")) {
  subscribe({ topic: "clubs", heartbeatSeconds: 10, longestPauseMs: 10000, frame: receive });
}
