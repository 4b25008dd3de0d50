// Numbers in the reader's format, and the names of what the protocol gives as codes.

const format = (options) => new Intl.NumberFormat(document.documentElement.lang || undefined, options);
const plain = format();
const withSign = format({ signDisplay: "exceptZero" });

export const number = (value) => plain.format(value);
export const signed = (value) => withSign.format(value).replace("-", "−");
export const fill = (text, values) => interpolate(text, values, true);
export const cardCount = (count) => interpolate(ngettext("%s card", "%s cards", count), [count]);

export const botLevels = () => ({ easy: gettext("Easy"), normal: gettext("Normal"), hard: gettext("Hard") });
export const botLabel = (level) => fill(gettext("Bot · %(level)s"), { level: botLevels()[level] ?? level });

/**
 * The word for a guest or a bot account, and otherwise "".
 * @param {Marked} player
 */
export const markOf = (player) =>
  player?.program ? gettext("program") : player?.guest ? gettext("guest") : "";
/** @param {Marked} player */
export const markedName = (name, player) => (markOf(player) ? `${name} (${markOf(player)})` : name);

/** Each bot's name, with the end of its drawing's id in faces.svg. */
export const BOTS = {
  Tí: 0,
  Tèo: 1,
  Bin: 2,
  Na: 3,
  "Bé Bắp": "bap",
  "Nhóc Mít": "mit",
  "Cô Út": "ut",
  "Anh Tài": "tai",
  "Cô Ba": "ba",
  "Dì Sáu": "sau",
  "Chú Tư": "tu",
  "Thầy Bảy": "bay",
  "Chị Chín": "chin",
  "Bác Hai": "hai",
  "Bà Năm": "nam",
  "Ông Tám": "tam",
};
const BOT_NAME = new RegExp(`^(${Object.keys(BOTS).join("|")}) \\[bot\\]$`);

/** Parses the server's JSON, with each bot's name in the reader's language. */
export const parseNamed = (text) =>
  JSON.parse(text, function (key, value) {
    const bot = typeof value === "string" && (key === "name" || Array.isArray(this)) && BOT_NAME.exec(value);
    return bot ? fill(gettext("%(name)s (bot)"), { name: bot[1] }) : value;
  });

/** Whether a name, as `parseNamed` gives it, is a bot's. */
export const isBotName = (text) =>
  Object.keys(BOTS).some((name) => text === fill(gettext("%(name)s (bot)"), { name }));

/** A bot's name alone, for where its label stands beside it. */
export const labelledName = (name, bot) => (bot ? name.replace(/ [([].*/, "") : name);

export function instantWinName(kind) {
  const names = {
    four_threes: gettext("Four 3s"),
    three_pairs_with_three_of_spades: gettext("Three pairs in a row with the 3♠"),
    one_colour_dragon: gettext("Dragon of one colour"),
    dragon: gettext("Dragon, 3 to A"),
    four_twos: gettext("Four 2s"),
    one_colour: gettext("13 cards of one colour"),
    six_consecutive_pairs: gettext("Six pairs in a row"),
    two_quads: gettext("Four of a kind, twice"),
    five_consecutive_pairs: gettext("Five pairs in a row"),
    six_pairs: gettext("Six pairs"),
  };
  return names[kind] ?? kind;
}

/** @param {Protocol.Payment} payment */
export function paymentName({ reason, item }) {
  const rotten = {
    black_two: gettext("Stuck with a black 2"),
    red_two: gettext("Stuck with a red 2"),
    three_pairs: gettext("Stuck with three pairs"),
    quad: gettext("Stuck with four of a kind"),
    four_pairs: gettext("Stuck with four pairs"),
  };
  const reasons = {
    cards_left: gettext("Cards left"),
    frozen: gettext("Shut out"),
    three_of_spades: gettext("Cards left, doubled for a 3♠ finish"),
    instant_win: gettext("Lost to an instant win"),
    rotten: rotten[item],
  };
  return reasons[reason] ?? reason;
}
