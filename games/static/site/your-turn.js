// Calls a player back to their table from any other page.
import { byId, setText } from "../common/dom.js";
import { setShown } from "../common/steady.js";
import { markTitle } from "../common/title.js";
import { fill } from "../common/words.js";
import { onStatus } from "./status.js";

const call = byId("your-turn");
const banner = document.querySelector(".my-table");
const here = byId("room")?.dataset.code ?? call.dataset.waitingTable;

let endsAt = null;
let timer;

function countDown() {
  clearTimeout(timer);
  const left = endsAt == null ? 0 : Math.ceil((endsAt - performance.now()) / 1000);
  setText(byId("your-turn-left"), left > 0 ? fill(gettext("%(seconds)s s"), { seconds: left }) : "");
  if (left > 0) timer = setTimeout(countDown, 250);
}

/** What the server drew about the player's seat keeps its room when the seat has gone. */
function showSeat(table, link) {
  if (!banner) return;
  banner.classList.toggle("is-vacant", !table);
  if (!table) return;
  banner.href = link;
  setText(banner.firstElementChild, fill(gettext("You are seated at table %(code)s"), { code: table }));
}

onStatus(({ user, table, your_turn: yourTurn, deadline, now }) => {
  const own = String(user ?? "") === document.body.dataset.account ? table : null;
  const calling = Boolean(own && own !== here && yourTurn);
  const link = call.dataset.url.replace("CODE", own);
  if (own) call.href = link;
  setShown(call, calling);
  markTitle("elsewhere", calling);
  endsAt = calling && deadline ? performance.now() + (deadline - now) * 1000 : null;
  countDown();
  showSeat(own, link);
});
markTitle("elsewhere", !call.hidden);
