// What one seat was shown at one table, and the entropy that it gave. Sightings are added, and never changed.

import { $ } from "croupier/dom.js";
import { linesOf, shelve } from "croupier/seat/shelf.js";
import { HIDDEN } from "croupier/table/cards.js";

/** @typedef {import("croupier/seat/shapes.js").ListedMatch} ListedMatch */
/** @typedef {{commitment: string, entropy: string}} Gift */
/** @typedef {"drawn" | "taken" | "sent-with-move" | "moved"} GiftStep */
/** @typedef {{kind: string, n: number} & Record<string, any>} Sighting */

const FORMAT = "croupier-seen/1";
/** In characters. `verify` reads a file of up to 1 MB. */
const ROOM = 900_000;

/** @type {Map<string, Witness>} They outlive their tables, for a browser that will store nothing. */
const witnesses = new Map();

/** @param {ListedMatch} match */
export function witnessOf({ id, address, seat }) {
  const key = `${id}/${address}/${seat}`;
  const witness = witnesses.get(key) ?? new Witness(key, { id, table: address, seat });
  witnesses.set(key, witness);
  return witness;
}

export class Witness {
  #key;
  #heading;
  /** @type {Set<string>} Each sighting, as JSON. */
  #lines = new Set();
  #size = 0;
  /** @type {Set<string>} What has been shown, whenever that was. */
  #facts = new Set();
  /** @type {Map<string, Gift>} By commitment. */
  #gifts = new Map();
  #unsaved = false;

  /**
   * @param {string} key
   * @param {{id: string, table: string, seat: number}} heading
   */
  constructor(key, heading) {
    this.#key = key;
    this.#heading = heading;
    this.#takeStored();
  }

  /** @param {import("croupier/seat/shapes.js").TableView} view */
  seeView(view) {
    if (view.hand) {
      this.#seeCommitments(view.n, view);
      this.#seeScene(view.n, view.hand, view.scene);
      // That no hash was shown is worth keeping too, once a hand.
      this.#see(
        { kind: "hash", n: view.n, hash: view.hash ?? "" },
        view.hash ? [] : [`no hash ${view.hand}`],
      );
    }
    this.#save();
  }

  /** @param {import("croupier/stream.js").Step[]} steps */
  seeSteps(steps) {
    for (const { n, type, data, hand, scene, hash } of steps) {
      if (type === "hand-started") this.#seeCommitments(n, data);
      if (type === "hand-settled")
        this.#see({ kind: "hash", n, hash: hash ?? "" }, hash ? [] : [`no hash at ${n}`]);
      this.#seeScene(n, hand ?? 0, scene);
    }
    this.#save();
  }

  /**
   * This browser's entropy for a shuffle. There is only ever one, so that a server has none to choose among.
   * @param {string} commitment
   * @param {number} n
   */
  giftFor(commitment, n) {
    this.#takeStored();
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const entropy = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const gift = this.#gifts.get(commitment) ?? { entropy, commitment };
    this.#gifts.set(commitment, gift);
    this.noteGift(gift, "drawn", n);
    return gift;
  }

  /**
   * @param {Gift} gift
   * @param {GiftStep} step
   * @param {number} n
   */
  noteGift(gift, step, n) {
    this.#see({ kind: "entropy", n, step, ...gift });
    this.#save();
  }

  /** The text of the file, with a sighting on each line, or null if nothing was seen. */
  file() {
    this.#takeStored();
    if (!this.#lines.size) return null;
    const heading = JSON.stringify({ format: FORMAT, ...this.#heading, full: this.#size > ROOM });
    return `${heading.slice(0, -1)},"seen":[\n${[...this.#lines].join(",\n")}\n]}\n`;
  }

  /**
   * @param {number} n
   * @param {{hand: number, commitment?: string | null, next_commitment?: string | null}} shown
   */
  #seeCommitments(n, { hand, commitment, next_commitment }) {
    this.#see({
      kind: "commitments",
      n,
      hand,
      commitment: commitment ?? "",
      next_commitment: next_commitment ?? "",
    });
  }

  /**
   * The cards are taken from the scene, which is what the page draws.
   * @param {number} n
   * @param {number} hand
   * @param {import("croupier/table.js").Scene | null} [scene]
   */
  #seeScene(n, hand, scene) {
    if (!scene) return;
    for (const { seat, piles, played } of [...scene.places, { seat: 0, piles: scene.middle, played: [] }]) {
      const cards = [...piles.flatMap((pile) => pile.cards), ...played].filter((card) => card !== HIDDEN);
      this.#see({ kind: "cards", n, hand, seat, cards });
    }
  }

  /**
   * Keep a sighting if it holds anything new.
   * @param {Sighting} sighting
   * @param {string[]} [further] Facts that the sighting itself does not spell out.
   */
  #see(sighting, further = []) {
    const isNew = [...factsIn(sighting), ...further].some((fact) => !this.#facts.has(fact));
    if (!isNew || this.#size > ROOM) return;
    for (const fact of further) this.#facts.add(fact);
    this.#add(JSON.stringify(sighting));
    this.#unsaved = true;
  }

  /** @param {string} line */
  #add(line) {
    if (this.#lines.has(line)) return;
    /** @type {Sighting} */
    const sighting = JSON.parse(line);
    this.#lines.add(line);
    this.#size += line.length + 2;
    for (const fact of factsIn(sighting)) this.#facts.add(fact);
    const { kind, entropy, commitment } = sighting;
    if (kind === "entropy" && !this.#gifts.has(commitment))
      this.#gifts.set(commitment, { entropy, commitment });
  }

  /** Another tab may have the same table open. */
  #takeStored() {
    for (const line of linesOf(this.#key)) this.#add(line);
  }

  #save() {
    if (!this.#unsaved) return;
    this.#takeStored();
    $("unkept").hidden = shelve(this.#key, [...this.#lines]);
    this.#unsaved = false;
  }
}

/**
 * What a sighting says, such that being shown the same again says nothing new.
 * @param {Sighting} sighting
 * @returns {string[]}
 */
function factsIn({ n, ...said }) {
  if (said.kind !== "cards") return [JSON.stringify(said.step === "sent-with-move" ? [n, said] : said)];
  /** @type {string[]} */
  const cards = [...said.cards].sort();
  // A card's twin is a further fact.
  return cards.map((card, place) => `${said.hand} ${said.seat} ${card} ${place - cards.indexOf(card)}`);
}
