// The table form: the usual stakes in one tap each, and only the fields that apply.
const form = document.querySelector(".new-table");
const { stake, chips, seats, scoring, private: isPrivate, turn_seconds: seconds } = form.elements;
const preview = form.querySelector("#preview");
const buttons = form.querySelectorAll(".stakes button");
let chipsChosen = form.dataset.chosen === "yes";
const NO_CLOCK = "0";
let timed = seconds.value === NO_CLOCK ? "30" : seconds.value;

/** A club's form has no picture of its table. */
function showPreview() {
  preview.dataset.size = seats.value;
  preview.querySelector("strong").textContent = stake.disabled ? "" : stake.value;
  preview.querySelector(".stake span").hidden = !stake.disabled;
}

function show() {
  for (const button of buttons) {
    button.setAttribute("aria-pressed", [button.value, button.textContent].includes(stake.value.trim()));
  }
  stake.disabled = form.querySelector("#stake-field").hidden = chips.value === "off";
  if (preview) showPreview();
  form.querySelector("#no-clock-hint").hidden = seconds.value !== NO_CLOCK;
  if (!scoring.value) return; // The house rules' own script has not yet ticked one.
  for (const part of form.querySelectorAll("[data-scoring]"))
    part.hidden = part.dataset.scoring !== scoring.value;
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    stake.value = button.textContent;
    chipsChosen = true;
    show();
  });
}
form.addEventListener("input", ({ target }) => {
  if (target.name === "chips" || target === stake) chipsChosen = true;
  // Friends mostly play for the score. This only suggests it: a choice already made stands.
  if (target === isPrivate && !chipsChosen) chips.value = isPrivate.checked ? "off" : "on";
  // No clock is for a private table without chips. The latest tap decides which gives way.
  if (seconds.value !== NO_CLOCK) timed = seconds.value;
  else if (target.name === "turn_seconds") [isPrivate.checked, chips.value] = [true, "off"];
  else if (target.name === "chips" || target === isPrivate) seconds.value = timed;
  show();
});
addEventListener("pageshow", show);
show();
