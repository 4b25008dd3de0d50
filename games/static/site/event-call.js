// Takes an entrant to their table when a round begins: once, so that they can still look at other pages.
import { byId, setText } from "../common/dom.js";
import { setShown } from "../common/steady.js";
import { tabStore } from "../common/storage.js";
import { markTitle } from "../common/title.js";
import { fill } from "../common/words.js";

const SIGNED_OUT = 4401;
const BILL_MS = 1500;
const NEWS_MS = 6000;
const RETRY_MS = 3000;
const call = byId("event-call");
const here = byId("room")?.dataset.code;
let socket;
let retry;
let leaving;

function go(table) {
  tabStore.write("taken-to", table);
  location.assign(call.href);
}

function show(event) {
  clearTimeout(leaving);
  if (!event?.seated) tabStore.write("taken-to", null);
  else if (event.table === here) tabStore.write("taken-to", here);
  const calling = Boolean(event && tabStore.read("taken-to") !== event.table);
  setShown(call, calling);
  markTitle("event", calling && event.seated, gettext("Your round begins"));
  if (!calling) return;
  const words = event.seated ? gettext("%(name)s: your round begins.") : gettext("%(name)s: you join after this hand.");
  setText(call, fill(words, event));
  if (!event.seated) {
    call.removeAttribute("href");
    leaving = setTimeout(() => setShown(call, false), NEWS_MS); // It lies over the hand that they must finish.
    return;
  }
  call.href = call.dataset.url.replace("CODE", event.table);
  // A hidden tab only says so in its title: at the table it would count as being there.
  if (!document.hidden) leaving = setTimeout(() => go(event.table), here ? BILL_MS : 0);
}

/** Afresh whenever the page is looked at again, since a phone that slept may hold a dead socket. */
function listen() {
  clearTimeout(retry);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/calls/?user=${document.body.dataset.account}`);
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "call") show(frame.event);
  };
  socket.onclose = ({ code }) => {
    if (code !== SIGNED_OUT) retry = setTimeout(listen, RETRY_MS * (0.5 + Math.random()));
  };
}

// A television stays on its standings.
if (!document.querySelector("[data-stays]")) {
  document.addEventListener("visibilitychange", () => document.hidden || listen());
  addEventListener("online", listen);
  listen();
}
