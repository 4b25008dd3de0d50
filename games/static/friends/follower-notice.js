// The notice of a new follower. It stays as it was drawn, so that nobody can make it flicker by following again.
import { html } from "../common/dom.js";
import { accountStore } from "../common/storage.js";
import { Part } from "./part.js";

const holder = html("div", { class: "follower-notice", "aria-live": "polite", hidden: true });
const part = new Part(holder, "followers/", { onDraw, onDone: () => import("./listen.js") });

export const show = () => holder.hidden && part.refresh();

function onDraw() {
  const latest = Number(holder.querySelector("[name=latest]")?.getAttribute("value") ?? 0);
  document.querySelector("#tab-community .dot").hidden = !latest;
  holder.hidden = latest <= Number(accountStore.read("follower-told"));
  if (!holder.hidden) accountStore.write("follower-told", latest);
}

document.body.append(holder);
