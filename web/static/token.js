// A personal link's token is kept for this tab, and taken out of the address bar.

import { ROOT } from "croupier/server.js";
import { withStorage } from "croupier/storage.js";

// Two servers under one host must not be sent each other's tokens.
const KEY = `token${ROOT}`;

export const tokenInLink = () => /^#([0-9a-f]{48})$/.exec(location.hash)?.[1] ?? null;

/** The token of this page's link, or else of the last personal link that this tab opened. */
export function personalToken() {
  const given = tokenInLink();
  const kept = withStorage("sessionStorage", (storage) => {
    if (given) {
      storage.setItem(KEY, given);
      history.replaceState(null, "", location.pathname + location.search);
    }
    return storage.getItem(KEY);
  });
  // Where nothing can be kept, the token stays in the address bar, or a reload would lose it.
  return kept ?? given;
}

/** Whoever opens a damaged link may not be the person who used this tab before. */
export const forgetToken = () => withStorage("sessionStorage", (storage) => storage.removeItem(KEY));

/** For a page with nothing but a token after the #. The browser would keep the page for a second link. */
export const startAfreshOnANewLink = () => addEventListener("hashchange", () => location.reload());

addEventListener("hashchange", () => tokenInLink() && location.reload());
