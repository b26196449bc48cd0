// Shows one frame of a replay at a time, and moves between frames and views.

import { $, make } from "croupier/dom.js";
import { eventText, rulesOf } from "croupier/table/events.js";
import { bareTable, drawTable } from "croupier/table.js";
import { addressOf, HandMenu } from "croupier/viewer/hands.js";
import { linkTo, readLink, remember } from "croupier/viewer/links.js";
import { EventList } from "croupier/viewer/list.js";
import { isAnalysed, logged, notesAfter, sceneOf } from "croupier/viewer/replay.js";
import { say } from "croupier/words.js";

/** @typedef {import("croupier/viewer/replay.js").View} View */
/** @typedef {import("croupier/viewer/replay.js").Frame} Frame */

const MILLISECONDS = { event: 700, trick: 1300, hand: 2500 };

export class Player {
  #replay;
  #view;
  #list;
  #hands;
  /** Which frame is shown. It is -1 while the view's person had seen nothing. */
  place = 0;
  /** The log's number for where the reader last went. Changing views leaves it, so going back loses nothing. */
  #moment = 0;
  /** @type {number | undefined} */
  #timer;

  /** @param {import("croupier/viewer/replay.js").Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    [this.#view] = replay.views;
    [this.#list, this.#hands] = this.#open(this.#view);
    this.pause();
  }

  get #last() {
    return this.#view.frames.length - 1;
  }

  /**
   * @param {View} view
   * @returns {[EventList, HandMenu]}
   */
  #open(view) {
    // Another line is not among the views, and is seen as the first of them is.
    $("viewer", HTMLSelectElement).selectedIndex = Math.max(0, this.#replay.views.indexOf(view));
    $("slider", HTMLInputElement).max = `${Math.max(0, view.frames.length - 1)}`;
    return [new EventList(this.#replay, view), new HandMenu(this.#replay, view.frames, (to) => this.go(to))];
  }

  /** @param {View} view */
  #look(view) {
    if (view === this.#view) return;
    this.#view = view;
    [this.#list, this.#hands] = this.#open(view);
  }

  /** @param {number} place */
  go(place) {
    this.pause();
    this.#moveTo(place);
    this.#remember();
  }

  /** @param {1 | -1} by */
  turnHand(by) {
    this.#hands.turn(by, this.place);
  }

  /** @param {number} index */
  switchTo(index) {
    const { views } = this.#replay;
    if (views.length === 1) return;
    this.#look(views[index % views.length] ?? views[0]);
    this.place = this.#view.frames.filter((frame) => logged(frame) <= this.#moment).length - 1;
    this.#show();
    this.#remember();
  }

  /** A link that names nothing here leaves the reader where they were. */
  followLink() {
    const { view, place } = readLink(this.#replay, location.hash);
    const from = view && view !== this.#view ? 0 : this.place;
    this.pause();
    if (view) this.#look(view);
    this.#moveTo(place < 0 ? from : place);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    $("play").textContent = say("play");
    $("said").setAttribute("aria-live", "polite");
  }

  playOrPause() {
    if (this.#timer !== undefined) return this.pause();
    if (this.place >= this.#last) this.go(0);
    $("play").textContent = say("pause");
    $("said").setAttribute("aria-live", "off");
    this.#playOn();
  }

  #playOn() {
    if (this.place >= this.#last) return this.pause();
    const [before, now] = [this.place - 1, this.place].map((place) => this.#view.frames[place]);
    const [wasOver, isOver] = [before, now].map((frame) => sceneOf(this.#replay, frame)[0]?.trick_over);
    const held = now?.payouts ? "hand" : isOver && !wasOver ? "trick" : "event";
    this.#timer = setTimeout(() => {
      this.#moveTo(this.place + 1);
      this.#remember();
      this.#playOn();
    }, MILLISECONDS[held]);
  }

  /** @param {number} place */
  #moveTo(place) {
    this.place = Math.min(Math.max(0, place), this.#last);
    const frame = this.#view.frames[this.place];
    if (frame) this.#moment = logged(frame);
    this.#show();
  }

  #remember() {
    remember(linkTo(this.#replay, this.#view, this.#view.frames[this.place]));
  }

  #show() {
    const { person, frames, label } = this.#view;
    const frame = frames[this.place];
    const [scene] = sceneOf(this.#replay, frame);
    // Who sits where is first given with the first hand.
    const [, names] = sceneOf(this.#replay, frame?.type === "table-seated" ? frames[this.place + 1] : frame);
    if (frame) this.#tell(frame);
    else $("said").textContent = this.#replay.note ?? say("nothing-seen", { name: label });
    $("rulings").replaceChildren(...this.#rulings().map(({ kind, text }) => make("p", kind, text)));
    drawTable(scene ?? bareTable(names), names, {
      near: person ? names.indexOf(person) + 1 : null,
      payouts: frame?.payouts,
    });
    // A listener may change the room that the list has.
    dispatchEvent(new CustomEvent("viewer:shown", { detail: { view: this.#view, frame } }));
    this.#list.show(this.place);
    $("slider", HTMLInputElement).value = `${this.place}`;
    // A button that was disabled would lose the keyboard's focus.
    for (const id of ["first", "back"]) $(id).setAttribute("aria-disabled", `${this.place <= 0}`);
    for (const id of ["next", "last"]) $(id).setAttribute("aria-disabled", `${this.place >= this.#last}`);
  }

  /** @param {Frame} frame */
  #tell(frame) {
    const sentence = eventText({ ...frame, text: frame.text.split("\n")[0] ?? "" });
    const stands = notesAfter(this.#replay, frame)
      .filter((note) => note.kind === "stands")
      .pop();
    $("said").replaceChildren(
      make("span", stands ? "overturned" : "", sentence),
      " ",
      rulesOf(frame),
      make("b", "stands", stands?.text ?? this.#replay.note),
    );
    $("address").textContent = addressOf(frame);
    const number = isAnalysed(this.#replay) ? frame.move : frame.n;
    $("slider").setAttribute("aria-valuetext", number ? `${number}: ${sentence}` : sentence);
    this.#hands.show(frame);
  }

  /** What was decided about the hand that has just ended, or at a table's end about any part of it. */
  #rulings() {
    const { frames } = this.#view;
    const now = frames[this.place];
    if (!now?.afterwards) return [];
    const told = now.payouts
      ? [now]
      : frames.slice(0, this.place + 1).filter((f) => f.address === now.address);
    return told
      .flatMap((frame) => notesAfter(this.#replay, frame))
      .filter(({ kind }) => !["stands", "dispute"].includes(kind));
  }
}
