// JSON in the browser's storage, which may be full, blocked or hold anything. Play goes on without it.

function wrap(area) {
  return {
    read(key) {
      try {
        return JSON.parse(area().getItem(`tienlen.${key}`));
      } catch {
        return null;
      }
    },
    /** null removes the key. */
    write(key, value) {
      try {
        if (value === null) area().removeItem(`tienlen.${key}`);
        else area().setItem(`tienlen.${key}`, JSON.stringify(value));
      } catch {
        // Nothing stored here is needed to play.
      }
    },
  };
}

export const browserStore = wrap(() => localStorage);
export const tabStore = wrap(() => sessionStorage);
