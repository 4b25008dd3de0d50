// Keeps the lists of events current while the page is looked at.
import { byId } from "../common/dom.js";
import { Part } from "../friends/part.js";

const POLL_MS = 30000;
const lists = byId("event-lists");
const part = new Part(lists, lists.dataset.url);
const refresh = () => document.hidden || part.refresh();

setInterval(refresh, POLL_MS);
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
