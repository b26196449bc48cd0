// The director's token, which this tab keeps, and requests that carry it. No cookie is used, so a request that
// another site makes this browser send has no authority.

import { ROOT, request } from "croupier/server.js";
import { tokenInLink } from "croupier/token.js";

// It is not the key of a player's token, or a seat's page in this tab would show every card.
const KEY = `director${ROOT}`;

const given = tokenInLink();
if (given) sessionStorage.setItem(KEY, given);
history.replaceState(null, "", location.pathname + location.search);

/**
 * @param {string} path
 * @param {{body?: object, headers?: Record<string, string>, signal?: AbortSignal}} [how]
 */
export const asDirector = (path, how = {}) =>
  request(path, {
    ...how,
    token: sessionStorage.getItem(KEY),
    headers: { "X-Wording": "plain", ...how.headers },
  });

/**
 * The path from which the server draws what a link names.
 * @param {string} link
 * @param {"part" | "paper" | "analysis"} kind
 */
export function pathOf(link, kind) {
  const url = new URL(link, location.href);
  return url.pathname.slice(ROOT.length).replace(/^\/desk/, `/desk-${kind}`) + url.search;
}
