// Keys, as they arrive through an input method such as Telex.

/** Whether the key belongs to the input method. Safari ends the composition first, and tells only by the code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** The letter pressed, in lower case. An input method may hide or change it, but not its place on the keyboard. */
export function letterOf({ key = "", code = "" }) {
  return (/^[a-z]$/i.test(key) ? key : code.match(/^Key([A-Z])$/)?.[1])?.toLowerCase();
}
