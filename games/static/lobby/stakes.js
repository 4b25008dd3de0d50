// The usual stakes, one tap each.
const input = document.querySelector("input[name=stake]");
const buttons = document.querySelectorAll(".stakes button");

function mark() {
  for (const button of buttons) {
    button.setAttribute("aria-pressed", [button.value, button.textContent].includes(input.value.trim()));
  }
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    input.value = button.textContent;
    mark();
  });
}
input.addEventListener("input", mark);
mark();
