// What follows the # in a link. `12` is event 12, `12@Ann` is Ann's event 12, and in a replay of several
// tables `cup/r1/t2:12` also says which. In an analysis, another line's key stands where a name would.

import { isOfOneTable } from "croupier/viewer/replay.js";

/** @typedef {import("croupier/viewer/replay.js").Replay} Replay */
/** @typedef {import("croupier/viewer/replay.js").View} View */
/** @typedef {import("croupier/viewer/replay.js").Frame} Frame */

/**
 * @param {Replay} replay
 * @param {Frame} frame
 */
const eventIn = (replay, frame) => (isOfOneTable(replay) ? `${frame.n}` : `${frame.address}:${frame.n}`);

/**
 * @param {Replay} replay
 * @param {View} view
 * @param {Frame | undefined} frame
 */
export function linkTo(replay, view, frame) {
  const whose = view === replay.views[0] ? "" : `@${encodeURIComponent(view.key ?? view.label)}`;
  return `#${frame ? eventIn(replay, frame) : ""}${whose}`;
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The view and the frame that a link names. The frame's place is -1 if there is no such frame.
 * @param {Replay} replay
 * @param {string} link
 */
export function readLink(replay, link) {
  const [event, ...name] = decoded(link.slice(1)).split("@");
  const views = [...(replay.lines ?? []), ...replay.views];
  const view = views.find((each) => (each.key ?? each.person) === name.join("@"));
  // Events are numbered in each view's own way, so the number means nothing without its person.
  if (name.length && !view) return { view: null, place: -1 };
  const { frames } = view ?? replay.views[0];
  const place = frames.findIndex((frame) => eventIn(replay, frame) === event);
  return { view: view ?? (place < 0 ? null : replay.views[0]), place };
}

/** @param {string} link */
export function remember(link) {
  try {
    history.replaceState(null, "", link);
  } catch (error) {
    // Safari refuses when the slider is dragged fast. The next step puts the link right.
    if (!(error instanceof DOMException)) throw error;
  }
}
