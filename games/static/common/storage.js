// JSON in the browser's storage, which may be full, blocked or hold anything. Play goes on without it.

function wrap(area, prefix) {
  return {
    read(key) {
      try {
        return JSON.parse(area().getItem(prefix + key));
      } catch {
        return null;
      }
    },
    /** null removes the key. */
    write(key, value) {
      try {
        if (value === null) area().removeItem(prefix + key);
        else area().setItem(prefix + key, JSON.stringify(value));
      } catch {
        // Nothing stored here is needed to play.
      }
    },
  };
}

const ACCOUNT = `tienlen.account.${document.body.dataset.account ?? ""}.`;

/** For whoever uses this browser. */
export const browserStore = wrap(() => localStorage, "tienlen.");
/** For the page's account alone: in every tab, or only in this one. */
export const accountStore = wrap(() => localStorage, ACCOUNT);
export const tabStore = wrap(() => sessionStorage, ACCOUNT);
