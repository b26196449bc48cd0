// The line to one table: its latest view, its events, and the player's moves.

import { pauseFor } from "croupier/dom.js";
import { ask, noteOutage, read, token } from "croupier/seat/session.js";
import { willPass } from "croupier/server.js";
import { follow } from "croupier/stream.js";

/** @typedef {import("croupier/seat/shapes.js").TableView} TableView */
/** @typedef {import("croupier/stream.js").Step} Step */
/** @typedef {import("croupier/seat/witness.js").Gift} Gift */

const TRIES = 3;
const BETWEEN_TRIES = 1000;

export class TableLine {
  #path;
  #witness;
  /** The commitments to the last shuffle for which entropy was sent, and for which it is known to have come. */
  #offeredFor = "";
  #arrivedFor = "";
  /** @type {TableView | null} */
  latest = null;

  /**
   * @param {string} address
   * @param {import("croupier/seat/witness.js").Witness} [witness] None, at a table with real cards.
   */
  constructor(address, witness) {
    this.#path = `/api/tables/${address}`;
    this.#witness = witness;
  }

  async refresh() {
    return this.#stir(this.#take(await read(this.#path)));
  }

  /**
   * Give each batch of events to `onSteps`, with a view that is no older, until the table closes.
   * @param {(steps: Step[], view: TableView) => void} onSteps
   */
  async follow(onSteps) {
    const onEvents = async (/** @type {Step[]} */ steps) => {
      this.#witness?.seeSteps(steps);
      onSteps(steps, await this.refresh());
      return !["table-finished", "table-struck"].includes(steps.at(-1)?.type ?? "");
    };
    try {
      await follow(`${this.#path}/events`, onEvents, {
        token,
        onOutage: (error) => noteOutage("stream", error),
      });
    } finally {
      noteOutage("stream", null);
    }
  }

  /**
   * With the same `n`, a move can be sent again after an outage and is still made only once.
   *
   * Entropy that the server has not taken goes with the move, so that it cannot have one and deny the other.
   * @param {string} move
   * @param {TableView} answered The view from which the move was chosen.
   */
  async send(move, answered) {
    const [n, stir] = [answered.n, this.#giftOwed(answered)];
    if (stir) this.#witness?.noteGift(stir, "sent-with-move", n);
    for (let tries = TRIES; ; tries--) {
      try {
        const view = await ask(`${this.#path}/moves`, { move, n, ...(stir && { stir }) });
        if (stir) this.#arrived(stir, "moved", n);
        return this.#take(view);
      } catch (error) {
        if (tries === 1 || !willPass(error)) throw error;
        await pauseFor(BETWEEN_TRIES);
      }
    }
  }

  /** @returns {Promise<import("croupier/seat/shapes.js").Hint>} */
  hint() {
    return ask(`${this.#path}/hint`);
  }

  /** @param {TableView} view Answers may overtake one another. */
  #take(view) {
    this.#witness?.seeView(view);
    if (!this.latest || view.n >= this.latest.n) this.latest = view;
    return this.latest;
  }

  /**
   * This browser has its own part in each shuffle. Play goes on if that is refused.
   * @param {TableView} view
   */
  async #stir(view) {
    const gift =
      view.to_move && !view.paused && view.next_commitment !== this.#offeredFor && this.#giftOwed(view);
    if (!gift) return view;
    this.#offeredFor = gift.commitment;
    const answer = await ask(`${this.#path}/entropy`, gift).catch(() => null);
    if (answer) this.#arrived(gift, "taken", answer.n);
    return this.#take(answer ?? view);
  }

  /** @param {TableView} view */
  #giftOwed({ next_commitment, n }) {
    if (!next_commitment || next_commitment === this.#arrivedFor) return null;
    return this.#witness?.giftFor(next_commitment, n);
  }

  /**
   * @param {Gift} gift
   * @param {"taken" | "moved"} step
   * @param {number} n
   */
  #arrived(gift, step, n) {
    this.#arrivedFor = gift.commitment;
    this.#witness?.noteGift(gift, step, n);
  }
}
