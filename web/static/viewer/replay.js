// A replay as the server packs it: views, each a list of frames, whose scenes share their parts.

/**
 * @typedef {object} Frame
 * @property {number} n
 * @property {number} [logged]
 * @property {number} [move] On a move's first event, its number in the hand.
 * @property {string} address
 * @property {number | null} hand
 * @property {string} type
 * @property {string} text
 * @property {string[]} rules
 * @property {string | null} how
 * @property {[number, number | null, number | null, ...number[]] | null} scene
 * @property {number[]} [payouts]
 * @property {number[]} [afterwards]
 * @property {string} [mark] What an analysis says of this move.
 * @property {boolean} [imagined] It belongs to another line, and never happened.
 */
/**
 * @typedef {object} View
 * @property {string} label
 * @property {string | null} person
 * @property {Frame[]} frames
 * @property {string} [key] Only another line has one, by which links name it.
 */
/** @typedef {{kind: string, text: string}} Note */
/**
 * @typedef {object} Replay
 * @property {string} address
 * @property {string} title
 * @property {number | null} hands
 * @property {string | null} note
 * @property {[View, ...View[]]} views
 * @property {View[]} [lines] Other ways in which the hand could have gone.
 * @property {any[]} parts
 * @property {Note[]} rulings
 */

/**
 * @param {Replay} replay
 * @param {Frame | undefined} frame
 * @returns {[import("croupier/table.js").Scene | null, string[]]} The scene, and who is in each seat.
 */
export function sceneOf({ parts }, frame) {
  if (!frame?.scene) return [null, []];
  const [common, to_move, trick, ...seats] = frame.scene;
  const [pack, caption, middle, names, result, partnerships] = parts[common];
  const places = seats.map((index) => parts[index]);
  return [
    {
      pack,
      caption,
      middle,
      result,
      partnerships,
      places,
      to_move,
      trick_over: trick !== null,
      trick_winner: trick || null,
    },
    names,
  ];
}

/**
 * @param {Replay} replay
 * @param {Frame} frame
 */
export const notesAfter = (replay, frame) =>
  (frame.afterwards ?? []).flatMap((index) => replay.rulings[index] ?? []);

/**
 * An event's number in the log, by which all views keep step.
 * @param {Frame} frame
 */
export const logged = (frame) => frame.logged ?? frame.n;

/** @param {Replay} replay */
export const isAnalysed = (replay) => "lines" in replay;

/**
 * An analysis is of one hand, even if a file's name stands for its address.
 * @param {Replay} replay
 */
export const isOfOneTable = (replay) => isAnalysed(replay) || replay.address.split("/").length > 2;
