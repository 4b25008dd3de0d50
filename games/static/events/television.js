// Shows a long list of standings a screenful at a time.
const ROWS = 12;
const TURN_MS = 8000;
const board = document.getElementById("board");
let page = 0;

function show() {
  const rows = [...board.querySelectorAll("tbody tr")];
  if (page * ROWS >= rows.length) page = 0;
  rows.forEach((row, index) => (row.hidden = Math.floor(index / ROWS) !== page));
}

new MutationObserver(show).observe(board, { childList: true });
setInterval(() => {
  page += 1;
  show();
}, TURN_MS);
show();
