// A finished hand's page.
import { copyField } from "../common/clipboard.js";
import { byId } from "../common/dom.js";
import "../common/preferences.js";
import { parseNamed } from "../common/words.js";
import { showVerdict } from "../fairness/verdict.js";
import { drawBill } from "../board/bill.js";
import { Opinion } from "./opinion.js";
import { Replay } from "./replay.js";
import { Review } from "../reviews/review.js";
import { stateAt } from "./steps.js";

const data = parseNamed(byId("hand-data").textContent);
const { rules, wallet } = byId("hand-page").dataset;
showVerdict(byId("verdict"), data.record);

/** The server's link, which may hold the invitation code, at the step that `place` opens. */
function showLink(field, place) {
  const link = new URL(field.defaultValue);
  link.search = String(new URLSearchParams([...new URL(place).searchParams, ...link.searchParams]));
  field.value = link.href;
}

const replay = new Replay(data, (link) => {
  opinion.follow(review?.remark ?? []);
  byId("play-on").search = `step=${replay.step}`;
  byId("play-on").classList.toggle("is-over", replay.step === replay.last);
  if (byId("link")) showLink(byId("link"), link);
  // The answer to the form comes back to this step.
  const form = byId("sharing");
  if (form) form.action = Object.assign(new URL(form.action), { search: new URL(link).search }).href;
});
const opinion = new Opinion(replay);
const review = data.review && new Review(replay);
replay.start();
byId("copy")?.addEventListener("click", () => copyField(byId("link"), byId("copied")));

if (data.record.result) {
  const newest = Math.max(...Object.values(data.entries));
  const entryUrl = (line) =>
    data.entries[line] && `${wallet}?before=${newest + 1}&hand=${data.record.id}#entry-${data.entries[line]}`;
  const { hand } = stateAt(data, replay.last);
  byId("bill").append(
    drawBill(hand, { you: data.you, bots: data.bots, avatars: data.avatars, rulesUrl: rules, entryUrl }),
  );
}
review?.start(data.review, location.hash === "#review");
