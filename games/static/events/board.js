// Keeps an event's page current. The server draws the parts, and only those that changed are replaced.
import { byId } from "../common/dom.js";
import { holdTaps } from "../common/steady.js";
import { keepAwake } from "../common/wake-lock.js";

const PATIENCE_MS = 10000;
const board = byId("board");
const drawn = new Map([...board.children].map((part) => [part.id, part.cloneNode(true)]));
let timer;
let asking = false;

function replace(old, part) {
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  const scrolled = old.querySelector(".sideways")?.scrollLeft;
  old.replaceWith(part);
  if (scrolled) part.querySelector(".sideways")?.scrollTo(scrolled, 0);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  holdTaps(part);
}

function show(markup) {
  const [mark, ...parts] = new DOMParser().parseFromString(markup, "text/html").body.children;
  // At the end the page's preview, and so what Share sends, becomes the podium.
  if (mark.dataset.phase === "over" && byId("mark").dataset.phase !== "over") return location.reload();
  const below = [...board.parentElement.children].filter((part) => part !== board);
  const tops = new Map([...board.children, ...below].map((part) => [part, part.offsetTop]));
  Object.assign(byId("mark").dataset, mark.dataset);
  for (const part of parts) {
    if (drawn.get(part.id).isEqualNode(part)) continue;
    drawn.set(part.id, part.cloneNode(true));
    replace(byId(part.id), part);
  }
  for (const [part, top] of tops) if (part.isConnected && part.offsetTop !== top) holdTaps(part);
}

async function ask() {
  const url = new URL(board.dataset.url, location.href);
  url.searchParams.set("stamp", byId("mark").dataset.stamp);
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  const response = await fetch(url, { signal: abort.signal });
  if (response.status === 403) location.reload(); // They are no longer in the event's club.
  if (response.status === 200) show(await response.text());
  return response.ok;
}

async function refresh() {
  if (asking) return;
  clearTimeout(timer);
  asking = true;
  if (!document.hidden) byId("cut-off").hidden = await ask().catch(() => false);
  asking = false;
  timer = setTimeout(refresh, Number(byId("mark").dataset.poll));
}

document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
keepAwake(byId("mark").dataset.phase !== "over");
timer = setTimeout(refresh, Number(byId("mark").dataset.poll));
