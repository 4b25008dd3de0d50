// Keeps true what the lobby's socket does not bring: the chips, a hand that was left, and the offer.
import { byId, setText } from "../common/dom.js";
import { holdTaps } from "../common/steady.js";
import { onStatus } from "../site/status.js";

const POLL_MS = 60000;
const LEFT_HAND_POLL_MS = 3000;
const PATIENCE_MS = 20000;
const url = `${document.querySelector(".lobby").dataset.partsUrl}?user=${document.body.dataset.account}`;
// The server's words, since its markup has a new token each time, and times.js rewrites what is on the page.
const drawn = new Map(
  [...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.textContent]),
);
let timer;
let asking = false;
let hasNews = false;
let seatedAt = document.body.dataset.myTable || null;

function show(fresh) {
  const blocks = [...document.querySelectorAll("#content > *, .lobby > *")];
  const tops = new Map(blocks.map((block) => [block, block.offsetTop]));
  // The server tells each result once, so those that are here already stay.
  byId("left-results").append(...fresh.getElementById("left-results").children);
  for (const part of fresh.querySelectorAll("[data-part]")) {
    if (drawn.get(part.id) === part.textContent) continue;
    drawn.set(part.id, part.textContent);
    byId(part.id).replaceChildren(...part.childNodes);
    holdTaps(byId(part.id));
  }
  if (byId("balance")) setText(byId("balance"), fresh.getElementById("balance").textContent);
  for (const [block, top] of tops) if (block.offsetTop !== top) holdTaps(block);
}

async function ask() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  const response = await fetch(url, { signal: abort.signal });
  return response.status === 200 ? response.text() : null;
}

function schedule() {
  const pause = byId("left-hands").children.length ? LEFT_HAND_POLL_MS : POLL_MS;
  timer = setTimeout(refresh, hasNews ? 0 : pause);
}

async function refresh() {
  if (asking || document.hidden) return;
  clearTimeout(timer);
  asking = true;
  hasNews = false;
  const markup = await ask().catch(() => null);
  asking = false;
  if (markup) show(new DOMParser().parseFromString(markup, "text/html"));
  schedule();
}

/** An answer that is on its way may be older than the news, so another follows it. */
function takeNews() {
  hasNews = true;
  refresh();
}

onStatus(({ table }) => {
  if (table !== seatedAt) takeNews();
  seatedAt = table;
});
document.addEventListener("club-news", takeNews);
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
schedule();
