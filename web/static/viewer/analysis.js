// Shows the part of an analysis that belongs to the frame on the table. The template says which that is:
//   data-at    the log's number for a move, whose choices the part compares
//   data-line  the key of another line
//   data-press the keys that follow a link, while the link is shown

import { $ } from "croupier/dom.js";
import { remember } from "croupier/viewer/links.js";
import { logged } from "croupier/viewer/replay.js";

/** @param {string} selector */
const all = (selector) =>
  [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

const parts = all("[data-at], [data-line]");
const marked = all("#marked a");

/**
 * @param {import("croupier/viewer/replay.js").View} view
 * @param {import("croupier/viewer/replay.js").Frame | undefined} frame
 */
function show(view, frame) {
  const now = frame ? logged(frame) : 0;
  const focused = document.activeElement;
  for (const part of parts)
    part.hidden = view.key ? part.dataset.line !== view.key : part.dataset.at !== `${now}`;
  $("overview").hidden = parts.some((part) => !part.hidden);
  $("real").hidden = view.key !== undefined;
  document.body.classList.toggle("in-another-line", view.key !== undefined);
  const next = marked.find((link) => Number(link.dataset.n) > now) ?? marked[0];
  if (next) $("next-marked").setAttribute("href", next.getAttribute("href") ?? "");
  // The link that was followed is gone. The keyboard goes on from here, and not from the top.
  if (focused?.closest("[hidden]")) $("analysis").focus({ preventScroll: true });
}

const { opensAt } = $("real").dataset;
if (opensAt && !location.hash) remember(`#${opensAt}`);

addEventListener("viewer:shown", (event) => {
  if (event instanceof CustomEvent) show(event.detail.view, event.detail.frame);
});

// On a phone the analysis is below the table, which is what a link changes.
$("analysis").addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) scrollTo(0, 0);
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isWanted = (/** @type {HTMLElement} */ link) =>
    link.dataset.press?.split(" ").includes(event.key.toLowerCase()) && !link.closest("[hidden]");
  const link = all("[data-press]").find(isWanted);
  if (!link) return;
  event.preventDefault();
  link.click();
});
