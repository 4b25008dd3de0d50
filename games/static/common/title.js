// The tab's title, which is all that shows of a hidden page.

const plain = document.title;
const marks = new Map();

/** `where` names who sets the mark, so that each can take their own back. */
export function markTitle(where, marked, text = gettext("Your turn")) {
  if (marked) marks.set(where, text);
  else marks.delete(where);
  document.title = marks.size ? `● ${[...marks.values()].pop()} · ${plain}` : plain;
}
