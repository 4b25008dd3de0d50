// Takes an entrant to their table when a round begins: once, so that they can still look at other pages.
import { byId, setText } from "../common/dom.js";
import { setShown } from "../common/steady.js";
import { tabStore } from "../common/storage.js";
import { markTitle } from "../common/title.js";
import { fill } from "../common/words.js";
import { check, onStatus } from "./status.js";

const BILL_MS = 2000;
const call = byId("event-call");
const here = byId("room")?.dataset.code;
let timer = null;

function go(table) {
  timer = null;
  if (document.hidden) return;
  tabStore.write("taken-to", table);
  location.assign(call.href);
}

onStatus(({ user, table, event }) => {
  const own = event && String(user) === document.body.dataset.account ? event : null;
  if (own && own.table === here) tabStore.write("taken-to", here);
  const seated = own && own.table === table;
  // A television stays on its standings.
  const calling = Boolean(own && tabStore.read("taken-to") !== own.table && !document.querySelector("[data-stays]"));
  setShown(call, calling);
  markTitle("event", calling && seated, gettext("Your round begins"));
  if (!calling) return;
  const words = seated ? gettext("%(name)s: your round begins.") : gettext("%(name)s: you join after this hand.");
  setText(call, fill(words, own));
  if (!seated) return call.removeAttribute("href");
  call.href = call.dataset.url.replace("CODE", own.table);
  timer ??= setTimeout(() => go(own.table), here ? BILL_MS : 0);
});
if (document.body.dataset.expected) check();
