// What the server sends to a seat's page.

/** @typedef {{least: number, most: number | null, step: number}} Amounts */
/**
 * @typedef {object} Control
 * @property {"button" | "card" | "amount" | "cards"} kind
 * @property {string} label
 * @property {string} move
 * @property {string} [menu]
 * @property {string[]} [cards]
 * @property {number} [count]
 * @property {Amounts[]} [amounts]
 * @property {number} [usual]
 */
/**
 * @typedef {object} TableView
 * @property {string} address
 * @property {"waiting" | "playing" | "finished"} status
 * @property {string[]} names
 * @property {number | null} seat
 * @property {number} hand
 * @property {number} n
 * @property {number | null} to_move
 * @property {import("croupier/table.js").Scene | null} scene
 * @property {Control[]} controls
 * @property {string | null} deadline
 * @property {string | null} round_ends
 * @property {string | null} commitment
 * @property {string | null} next_commitment
 * @property {string | null} hash
 * @property {string | null} note
 * @property {string | null} caution
 * @property {boolean} last_hand
 * @property {boolean} paused
 * @property {boolean} given_up
 * @property {boolean} may_hint
 */
/** @typedef {{move: string, control: Control}} Hint */
/** @typedef {{address: string, id: string, seat: number, summary: string, rulings: number, stamp: string}} ListedMatch */
/**
 * @typedef {object} Lobby
 * @property {string} language
 * @property {string} tournament
 * @property {string} title
 * @property {string | null} table
 * @property {boolean} real_cards
 * @property {boolean} first_round
 * @property {boolean} over
 * @property {string | null} next_round_at
 * @property {boolean} may_resign
 * @property {boolean} may_leave
 * @property {boolean} may_come_back
 * @property {Record<string, string>} regions
 * @property {ListedMatch[]} matches
 */

export {};
