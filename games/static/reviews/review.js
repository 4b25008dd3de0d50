// The viewer's review of their hand: asking for it, waiting, and showing it beside the replay.
import { byId, html, setText } from "../common/dom.js";
import { fill, number } from "../common/words.js";
import { costliest, drawBetter, drawCost, drawMoment } from "./moments.js";
import { dealText, playText } from "./words.js";

const MOMENTS = 3;
const POLL_MS = 700;
const SLOW_POLL_MS = 3000;

export class Review {
  #review = null;
  #timer = null;

  constructor(replay) {
    this.replay = replay;
    this.form = document.forms.namedItem("review-form");
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#ask();
    });
    byId("moments").addEventListener("click", (event) => this.#pick(event.target.closest("[data-step]")));
  }

  /** `wanted` if the link that was followed asks for the review. */
  start(state, wanted) {
    if (wanted && ["none", "failed"].includes(state.status)) this.#ask();
    else this.#show(state);
    if (wanted) byId("review").scrollIntoView({ block: "start" });
  }

  /** What to say under the table at the replay's step, if a mistake came next. */
  get remark() {
    const mistake = this.#mistakes.find(({ step }) => step === this.replay.step);
    return mistake ? drawBetter(mistake, this.#review) : [];
  }

  get #mistakes() {
    return (this.#review?.decisions ?? []).filter(({ mistake }) => mistake);
  }

  async #ask() {
    this.#show({ status: "asking" });
    const answer = await this.#fetch({
      method: "POST",
      body: new URLSearchParams(/** @type {any} */ (new FormData(this.form))),
    });
    this.#show(answer ?? { message: gettext("No connection. Try again in a moment.") });
  }

  async #poll() {
    const answer = await this.#fetch();
    if (answer) return this.#show(answer);
    setText(byId("review-status"), gettext("Reconnecting…"));
    this.#timer = setTimeout(() => this.#poll(), SLOW_POLL_MS);
    return undefined;
  }

  #fetch(request = {}) {
    const options = { headers: { Accept: "application/json" }, ...request };
    return fetch(this.form.action, options)
      .then((response) => response.json())
      .catch(() => null);
  }

  #show({ status, percent = 0, ahead = 0, review = null, message = null }) {
    const texts = {
      asking: gettext("Reviewing your hand…"),
      queued: ahead
        ? fill(gettext("In the queue, with %(count)s ahead of you…"), { count: number(ahead) })
        : gettext("Reviewing your hand…"),
      running: gettext("Reviewing your hand…"),
      failed: gettext("The review could not be made. Please try again."),
    };
    const waiting = ["asking", "queued", "running"].includes(status);
    this.form.hidden = waiting || status === "done";
    byId("review-progress").hidden = !waiting;
    byId("review-progress").value = String(percent);
    setText(byId("review-status"), message ?? texts[status] ?? "");
    clearTimeout(this.#timer);
    if (waiting && status !== "asking")
      this.#timer = setTimeout(() => this.#poll(), ahead > 1 ? SLOW_POLL_MS : POLL_MS);
    if (review) this.#draw(review);
  }

  #draw(review) {
    this.#review = review;
    const mistakes = this.#mistakes;
    const ranked = costliest(review, this.replay.data.after_leaving);
    const summary = [dealText(review), playText(review, ranked)];
    byId("review-summary").replaceChildren(
      ...summary.map(([head, rest]) => html("p", {}, html("b", {}, head), " ", rest)),
    );
    byId("moments").replaceChildren(
      ...ranked
        .slice(0, MOMENTS)
        .map((decision) => drawMoment(decision, review, this.replay.data, byId("play-on").pathname)),
    );
    byId("review-note").hidden = false;
    for (const decision of mistakes)
      byId("moves")
        .querySelector(`[data-step="${decision.step + 1}"] bdi`)
        .after(drawCost(decision, review));
    this.replay.redraw();
  }

  #pick(button) {
    if (!button) return;
    byId("viewpoint").value = this.#review.seat;
    this.replay.go(Number(button.dataset.step));
    byId("stage").parentElement.scrollIntoView({ block: "start" });
  }
}
