// The one socket on which a page listens, for all the topics that its scripts subscribe to.
import { ReconnectingSocket } from "./socket.js";

/**
 * @typedef {object} Subscription
 * @property {string} topic
 * @property {number} heartbeatSeconds The socket keeps the shortest of its topics' periods.
 * @property {number} longestPauseMs Likewise for the pause between tries to connect.
 * @property {(frame: Protocol.Frame) => void} frame It gets every topic's frames.
 * @property {() => Record<string, string>} [query] More for the socket's address.
 * @property {boolean} [onlyWhileVisible]
 * @property {boolean} [opensNoSocket] It listens only while another topic holds the socket open.
 * @property {(live: boolean) => void} [live] It is told when frames stop coming, and when they come again.
 * @property {() => void} [signedOut]
 */

const FIRST_PAUSE_MS = 1000;
/** @type {Subscription[]} */
const subscriptions = [];
/** @type {Subscription[]} Those that the socket was opened for. */
let served = [];
let hiding;

const socket = new ReconnectingSocket(
  () => ({
    path: "/ws/updates/",
    query: Object.assign(
      { topics: served.map(({ topic }) => topic).join(",") },
      ...served.map(({ query }) => query?.()),
    ),
    heartbeatSeconds: Math.min(...served.map((each) => each.heartbeatSeconds)),
    firstPauseMs: FIRST_PAUSE_MS,
    longestPauseMs: Math.min(...served.map((each) => each.longestPauseMs)),
  }),
  {
    frame: (frame) => served.forEach((each) => each.frame(frame)),
    silent: () => served.forEach((each) => each.live?.(false)),
    back: () => served.forEach((each) => each.live?.(true)),
    close: (why) =>
      served.forEach((each) => (why === "signed_out" ? each.signedOut?.() : each.live?.(false))),
  },
);

function wanted() {
  const awake = subscriptions.filter((each) => !(each.onlyWhileVisible && document.hidden));
  return awake.every((each) => each.opensNoSocket) ? [] : awake;
}

function reconnect() {
  served = wanted();
  if (served.length) socket.connect();
  else socket.hangUp();
}

function followTopics() {
  if (wanted().length !== served.length) reconnect();
}

/** @param {Subscription} subscription */
export function subscribe(subscription) {
  subscriptions.push(subscription);
  // While the page loads, other scripts may yet subscribe.
  if (document.readyState === "complete") followTopics();
}

document.addEventListener("DOMContentLoaded", followTopics);
addEventListener("load", followTopics);
document.addEventListener("visibilitychange", () => {
  // A page that is being left is hidden too, and must not open another socket on its way out.
  if (document.hidden) hiding = setTimeout(followTopics);
  else reconnect(); // A phone that slept may hold a dead socket.
});
addEventListener("online", reconnect);
addEventListener("pagehide", () => {
  clearTimeout(hiding);
  socket.hangUp();
});
addEventListener("pageshow", (event) => event.persisted && reconnect());
