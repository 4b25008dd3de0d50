// The three things that the clock does for a player: "pass", "lead" (gives the lead away) and "card" (plays the lowest).
import { fill } from "../common/words.js";

export function timeOutLabel(kind) {
  return {
    pass: gettext("Out of time: passed"),
    lead: gettext("Out of time: lost the lead"),
    card: gettext("Out of time: auto-played"),
  }[kind];
}

export function timeOutText(kind, name) {
  const texts = {
    pass: gettext("%(name)s ran out of time and passed."),
    lead: gettext("%(name)s ran out of time and lost the lead."),
    card: gettext("%(name)s ran out of time, so their lowest card was played."),
  };
  return fill(texts[kind], { name });
}
