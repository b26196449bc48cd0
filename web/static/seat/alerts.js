// Calling a player who is looking elsewhere: by the tab's title, and by a sound.

import { $ } from "croupier/dom.js";
import { withStorage } from "croupier/storage.js";

const CHIMES = { table: [523, 659, 784], turn: [659, 880] };
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let audio;
let wanted = withStorage("localStorage", (storage) => storage.getItem("sound")) !== "off";

/**
 * @param {string} title
 * @param {string | null} [call] What the player is wanted for.
 */
export function setTitle(title, call) {
  document.title = call ? `● ${call} · ${title}` : title;
}

/** @param {keyof typeof CHIMES} kind */
export function chime(kind) {
  // Notes given to a context that the browser has not let start would all sound at the first tap.
  if (!wanted || !audio) return;
  audio.resume();
  for (const [place, pitch] of CHIMES[kind].entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  }
}

/** A browser lets a page make a sound only once it has been touched. */
function allowSound() {
  if (typeof AudioContext !== "undefined") audio ??= new AudioContext();
}

/** @param {boolean} on */
function want(on) {
  wanted = on;
  withStorage("localStorage", (storage) => storage.setItem("sound", on ? "on" : "off"));
  $("sound").setAttribute("aria-pressed", `${on}`);
  chime("table");
}

for (const touch of ["click", "keydown"]) addEventListener(touch, allowSound, { capture: true });
if (navigator.userActivation?.hasBeenActive) allowSound();
$("sound").setAttribute("aria-pressed", `${wanted}`);
$("sound").addEventListener("click", () => want(!wanted));
$("try-sound").addEventListener("click", () => want(true));
