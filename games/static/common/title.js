// The tab's title, which is all that shows of a hidden page.

const plain = document.title;
const turns = new Set();

/** `where` is "here" or "elsewhere": the table's socket and the site's status each keep their own word. */
export function markTitle(where, yourTurn) {
  if (yourTurn) turns.add(where);
  else turns.delete(where);
  document.title = turns.size ? "● " + [gettext("Your turn"), plain].join(" · ") : plain;
}
