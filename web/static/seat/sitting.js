// One match, as it is shown. Bots move at once, so the end of each trick and hand is held before the next.

import { $, pauseFor } from "croupier/dom.js";
import { chime, setTitle } from "croupier/seat/alerts.js";
import { millisecondsUntil } from "croupier/seat/clock.js";
import { offerMoves, pointTo } from "croupier/seat/controls.js";
import { hold } from "croupier/seat/hold.js";
import { currentLobby } from "croupier/seat/lobby.js";
import { Log } from "croupier/seat/log.js";
import { reloadLatestMatch } from "croupier/seat/matches.js";
import { whyNotDone } from "croupier/seat/question.js";
import { TableLine } from "croupier/seat/table_line.js";
import { isOwnTurn, showClocks, showTurn, tell } from "croupier/seat/turn.js";
import { noteGivenUp } from "croupier/seat/ways_out.js";
import { witnessOf } from "croupier/seat/witness.js";
import { inWords, ServerError, willPass } from "croupier/server.js";
import { say } from "croupier/words.js";

/** @typedef {import("croupier/seat/shapes.js").TableView} TableView */
/** @typedef {import("croupier/stream.js").Step} Step */

const HELD = { trick: 1400, hand: 4500 };
/** More ends than this, and the player has been away or is out of the play. They see only the last hand's. */
const MOST_HELD = 4;
const FEW_SEATS = 4;
/** The two taps of a double tap are closer together than this. */
const DOUBLE_TAP = 600;
/** How long a view waits for the events that led to it, which say what is to be held. */
const PATIENCE = 2000;
/** A player who moved this lately is looking, and needs no sound. */
const LATELY = 4000;

export class Sitting {
  #line;
  #log = new Log();
  /** @type {TableView | null} */
  #drawn = null;
  /** @type {Step[]} */
  #ends = [];
  #heard = 0;
  #shown = 0;
  /** @type {Promise<void> | null} */
  #holding = null;
  #sending = false;
  /** The controls are those of a turn that is over, until the table is drawn up to this event. */
  #answered = 0;
  #movedAt = -Infinity;
  #isNew = true;
  #over = false;

  /** @param {string} address */
  constructor(address) {
    const { matches, real_cards } = currentLobby();
    const match = matches.find((listed) => listed.address === address);
    this.#line = new TableLine(address, match && !real_cards ? witnessOf(match) : undefined);
  }

  /** Show the match until its last hand has been held. */
  async play() {
    try {
      this.#draw(await this.#line.refresh());
      await this.#line.follow((steps, view) => this.#hear(steps, view));
      await this.#holding;
    } catch (error) {
      // The table has been unseated, and the lobby will say so.
      if (!(error instanceof ServerError && error.status === 404)) throw error;
    } finally {
      this.#over = true;
      this.#log.tellUpTo(Infinity);
      $("hint").hidden = true;
      noteGivenUp(false);
    }
  }

  /** Look again, for the tournament has changed, and a pause may be why. */
  async refresh() {
    await this.#line.refresh().catch(() => null);
    this.#present();
  }

  async hint() {
    const { n } = this.#drawn ?? {};
    try {
      const hint = await this.#line.hint();
      if (n === this.#drawn?.n) $("news").textContent = say("hint", { move: pointTo(hint) });
    } catch (error) {
      $("refusal").textContent = whyNotDone(error);
    }
  }

  /**
   * @param {Step[]} steps
   * @param {TableView} view
   */
  #hear(steps, view) {
    const fresh = steps.filter((step) => step.n > this.#shown);
    this.#log.add(steps);
    this.#log.tellUpTo(this.#shown);
    this.#heard = steps.at(-1)?.n ?? this.#heard;
    this.#ends.push(...fresh.filter((step) => step.ends && step.scene));
    if (this.#ends.length > MOST_HELD) this.#ends = this.#ends.filter((end) => end.ends === "hand").slice(-1);
    if (
      fresh.some((step) => step.how === "timeout" && (step.data.seat ?? this.#drawn?.to_move) === view.seat)
    )
      $("news").textContent = say("timed-out");
    if (steps.some((step) => step.type === "hand-settled")) reloadLatestMatch();
    this.#present();
  }

  #present() {
    const view = this.#line.latest;
    if (this.#holding || this.#over || !view) return;
    if (this.#ends.length) {
      this.#holding = this.#holdEnds().then(() => {
        this.#holding = null;
        this.#present();
      });
    } else if (view.n <= Math.max(this.#heard, this.#shown)) this.#draw(view);
    else
      setTimeout(() => !this.#holding && !this.#over && view.n > this.#shown && this.#draw(view), PATIENCE);
  }

  async #holdEnds() {
    for (let end = this.#ends.shift(); end?.ends; end = this.#ends.shift()) {
      const view = this.#line.latest;
      if (!view) return;
      const payouts = end.ends === "hand" ? end.data.payouts : undefined;
      const seat = this.#drawn?.seat ?? view.seat;
      offerMoves({ scene: end.scene, names: end.names, seat, payouts });
      this.#reach(end.n);
      this.#log.drawLatest(end);
      // Everybody's payouts are too many to read out at a large table, and they are beside the names.
      tell((payouts?.length > FEW_SEATS && this.#log.payoutOf(seat)) || (end.text ?? ""));
      showClocks(view);
      $("hint").hidden = true;
      // The player's own clock may be running behind the hold.
      const spare = isOwnTurn(view) && view.deadline ? millisecondsUntil(view.deadline) / 4 : Infinity;
      await hold(Math.min(HELD[end.ends], spare));
    }
  }

  /** @param {TableView} view */
  #draw(view) {
    const [before, own] = [this.#drawn, isOwnTurn(view)];
    this.#drawn = view;
    this.#offer();
    this.#reach(view.n);
    if (view.status === "finished") return;
    showTurn(view);
    noteGivenUp(view.given_up);
    $("hint").hidden = !(own && view.may_hint);
    setTitle(currentLobby().title, own ? say("your-move") : this.#isNew ? say("table-ready") : null);
    const isNewTurn =
      own && before && (!isOwnTurn(before) || before.deadline !== view.deadline || before.hand !== view.hand);
    if (!before) chime("table");
    else if (isNewTurn && (document.hidden || performance.now() - this.#movedAt > LATELY)) chime("turn");
  }

  #offer() {
    const view = this.#drawn;
    if (!view || this.#over) return;
    const locked = this.#sending || view.n < this.#answered;
    offerMoves({ ...view, locked, send: (move) => this.#send(move, view) });
  }

  /** @param {number} n */
  #reach(n) {
    this.#shown = n;
    this.#log.tellUpTo(n);
    document.body.dataset.n = `${n}`;
  }

  /**
   * @param {string} move
   * @param {TableView} view
   */
  async #send(move, view) {
    const secondTap = pauseFor(DOUBLE_TAP);
    [this.#sending, this.#isNew, this.#movedAt] = [true, false, performance.now()];
    $("refusal").textContent = $("news").textContent = "";
    this.#offer();
    try {
      this.#answered = (await this.#line.send(move, view)).n;
      this.#present();
    } catch (error) {
      $("refusal").textContent = willPass(error) ? say("not-sent") : inWords(error);
      this.refresh().then(() => willPass(error) && this.#sayItIsBack());
    }
    await secondTap;
    this.#sending = false;
    if (!this.#holding && this.#drawn?.n === this.#shown) this.#offer();
  }

  /** The table now shows whether a move that was sent during an outage was made. */
  #sayItIsBack() {
    $("refusal").textContent = "";
    if (this.#line.latest && isOwnTurn(this.#line.latest)) $("news").textContent = say("back");
  }
}
