// Keeps a list of lines for each seat at each table, within a bound. The oldest lists make room for new ones.

import { withStorage } from "croupier/storage.js";

const PREFIX = "seen:";
/** In characters, of which a browser allows a site 2.5 million or more. */
const ROOM = 2_000_000;
const MOST_LISTS = 200;

/** @param {string} key */
export const linesOf = (key) =>
  withStorage("localStorage", (storage) =>
    storage
      .getItem(PREFIX + key)
      ?.split("\n")
      .slice(1),
  ) ?? [];

/**
 * Return whether the lines were kept.
 * @param {string} key
 * @param {string[]} lines
 */
export function shelve(key, lines) {
  const text = [Date.now(), ...lines].join("\n");
  const kept = withStorage("localStorage", (storage) => {
    makeRoom(storage, PREFIX + key, text.length);
    storage.setItem(PREFIX + key, text);
    return true;
  });
  return Boolean(kept);
}

/**
 * @param {Storage} storage
 * @param {string} own
 * @param {number} needed
 */
function makeRoom(storage, own, needed) {
  const newestFirst = Object.keys(storage)
    .filter((key) => key.startsWith(PREFIX) && key !== own)
    .map((key) => ({ key, text: storage.getItem(key) ?? "" }))
    .sort((one, other) => Number.parseInt(other.text, 10) - Number.parseInt(one.text, 10));
  let used = needed;
  for (const [place, { key, text }] of newestFirst.entries()) {
    used += text.length;
    if (used > ROOM || place + 1 >= MOST_LISTS) storage.removeItem(key);
  }
}
