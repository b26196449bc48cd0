// The list of a view's events, beside the table.

import { $, make } from "croupier/dom.js";
import { eventLine } from "croupier/table/events.js";
import { linkTo } from "croupier/viewer/links.js";
import { isAnalysed, notesAfter } from "croupier/viewer/replay.js";
import { say } from "croupier/words.js";

/**
 * An analysis speaks only of moves, so there a move's number takes the place of its event's.
 * @param {HTMLElement} line
 * @param {number | undefined} move
 * @param {boolean} inAnAnalysis
 */
function numberMove(line, move, inAnAnalysis) {
  if (inAnAnalysis) line.querySelector(".n")?.replaceChildren(`${move ?? ""}`);
  else if (move) line.querySelector(".text")?.after(make("span", "move", say("move", { number: move })));
}

export class EventList {
  #list = $("events");
  /** @type {HTMLElement[][]} Each event's line, and then its notes' lines. */
  #lines;
  #hidesLater;
  #listed = 0;
  /** @type {HTMLElement | undefined} */
  #now;

  /**
   * @param {import("croupier/viewer/replay.js").Replay} replay
   * @param {import("croupier/viewer/replay.js").View} view
   */
  constructor(replay, view) {
    // A person's view is what they knew at the time, and later events would give cards away.
    this.#hidesLater = view.person !== null;
    this.#lines = view.frames.map((frame) => {
      const line = eventLine(frame, linkTo(replay, view, frame));
      // The arrow keys go from line to line, so Tab stops only at the present one.
      line.firstElementChild?.setAttribute("tabindex", "-1");
      line.classList.toggle("imagined", frame.imagined === true);
      numberMove(line, frame.move, isAnalysed(replay));
      if (frame.mark) line.querySelector(".text")?.append(" ", make("b", "mark", frame.mark));
      const notes = notesAfter(replay, frame).map(({ kind, text }) =>
        make("li", `afterwards ${kind}`, make("p", "", make("span", "text", text))),
      );
      return [line, ...notes];
    });
    this.#list.replaceChildren();
  }

  /** @param {number} place */
  show(place) {
    const hadFocus = this.#list.contains(document.activeElement);
    this.#listUpTo(this.#hidesLater ? place + 1 : this.#lines.length);
    this.#mark(false);
    this.#now = this.#lines[place]?.[0];
    this.#mark(true);
    if (!this.#now) return;
    if (hadFocus) this.#now.querySelector("a")?.focus({ preventScroll: true });
    const [list, top] = [this.#list, this.#now.offsetTop];
    const bottom = (this.#lines[place]?.at(-1) ?? this.#now).getBoundingClientRect().bottom;
    if (top < list.scrollTop || bottom > list.getBoundingClientRect().bottom)
      list.scrollTop = top - list.clientHeight / 3;
  }

  /** @param {number} count */
  #listUpTo(count) {
    for (const line of this.#lines.slice(count, this.#listed).flat()) line.remove();
    const more = document.createDocumentFragment();
    for (const line of this.#lines.slice(this.#listed, count).flat()) more.append(line);
    this.#list.append(more);
    this.#listed = count;
  }

  /** @param {boolean} isNow */
  #mark(isNow) {
    const link = this.#now?.firstElementChild;
    this.#now?.classList.toggle("now", isNow);
    link?.setAttribute("tabindex", isNow ? "0" : "-1");
    link?.setAttribute("aria-current", `${isNow}`);
  }
}
