// "Did it matter?": a dispute's analysis, which is made only on request.
// The server ends the work when the request is broken off, by Stop or by leaving the dispute.

import { inPlainWords } from "croupier/desk/forms.js";
import { adopted, openTab } from "croupier/desk/links.js";
import { asDirector, pathOf } from "croupier/desk/session.js";
import { $ } from "croupier/dom.js";
import { overTheNetwork } from "croupier/server.js";
import { updateFromHtml } from "croupier/update.js";

/** @type {{card: Element, request: AbortController} | null} */
let asked = null;
/** The replay viewer's page, which comes with the answer so that nothing is worked out twice. */
let viewer = "";

/** @param {boolean} isWorking */
function showWork(isWorking) {
  $("matter-working").hidden = !isWorking;
  $("matter-asking").hidden = isWorking || $("matter-answer").hasChildNodes();
}

/** @param {string} link */
async function ask(link) {
  asked?.request.abort();
  const [answer, refusal, request] = [$("matter-answer"), $("matter-refusal"), new AbortController()];
  const card = /** @type {HTMLElement} */ (answer.closest("section"));
  asked = { card, request };
  refusal.hidden = true;
  showWork(true);
  $("matter-stop").focus();
  try {
    const response = await asDirector(pathOf(link, "analysis"), { signal: request.signal });
    const found = await overTheNetwork(response.json());
    viewer = found.viewer ?? "";
    updateFromHtml(answer, found.answer);
  } catch (error) {
    refusal.textContent = inPlainWords(error);
    refusal.hidden = request.signal.aborted;
  }
  if (asked?.request !== request || !card.isConnected) return;
  const hadFocus = card.contains(document.activeElement);
  showWork(false);
  if (hadFocus) card.focus({ preventScroll: true });
}

addEventListener("click", (event) => {
  const button = event.target instanceof Element && !event.defaultPrevented && event.target.closest("button");
  if (!button) return;
  if (button.dataset.analyse) ask(button.dataset.analyse);
  if (button.id === "matter-stop") asked?.request.abort();
  if (button.id === "matter-viewer") openTab(() => adopted(viewer));
});

addEventListener("desk:drawn", () => {
  if (asked && !asked.card.isConnected) asked.request.abort();
});
