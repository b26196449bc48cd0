// Following the desk's links: to a screen, or with `data-dialog` to a dialog, or with `data-paper` to a printout.

import { openDialog } from "croupier/desk/dialog.js";
import { inPlainWords } from "croupier/desk/forms.js";
import { go } from "croupier/desk/navigation.js";
import { tell } from "croupier/desk/news.js";
import { asDirector, pathOf } from "croupier/desk/session.js";
import { $ } from "croupier/dom.js";
import { overTheNetwork, ROOT } from "croupier/server.js";
import { say } from "croupier/words.js";

const LONGEST_DRAWING = 120_000;

/**
 * Return a printout as a page that this one may open.
 * @param {string} link
 * @param {object} [body]
 */
export async function paperAt(link, body) {
  const signal = AbortSignal.timeout(LONGEST_DRAWING);
  const html = await overTheNetwork((await asDirector(pathOf(link, "paper"), { body, signal })).text());
  return adopted(html);
}

/**
 * A page that this one opens is held to this one's policy as well as its own, so its scripts need this nonce.
 * @param {string} html
 */
export function adopted(html) {
  const own = /<script type="module" nonce="(\w+)"/.exec(html)?.[1];
  const ours = document.querySelector("script[nonce]");
  return own && ours instanceof HTMLElement ? html.replaceAll(own, ours.nonce ?? "") : html;
}

/**
 * A new tab would have no token, so the page is fetched here and handed to it.
 * @param {string} link
 * @param {object} [body]
 */
export const openPaper = (link, body) => openTab(() => paperAt(link, body));

/** @param {() => Promise<string> | string} drawn Gives the page. */
export async function openTab(drawn) {
  // A browser lets a window be opened only in the moment of a click.
  const tab = open("", "_blank");
  if (!tab) return tell("", [say("no-window")]);
  tab.document.body.textContent = say("preparing");
  try {
    const page = await drawn();
    tab.location.replace(URL.createObjectURL(new Blob([page], { type: "text/html" })));
  } catch (error) {
    tab.close();
    throw error;
  }
}

/**
 * @param {HTMLAnchorElement} link
 * @param {MouseEvent} event
 * @returns {Promise<unknown> | null} Null for a link that is left to the browser.
 */
function follow(link, event) {
  if (link.hasAttribute("data-skip")) return Promise.resolve($("main").focus());
  if (link.hasAttribute("data-dialog")) return openDialog(link.href);
  if (link.hasAttribute("data-paper")) return openPaper(link.href);
  const isScreen = link.origin === location.origin && `${link.pathname}/`.startsWith(`${ROOT}/desk/`);
  return isScreen && !(link.target || event.ctrlKey || event.metaKey || event.shiftKey)
    ? go(link.href)
    : null;
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const following = link && !event.defaultPrevented && follow(link, event);
  if (!following) return;
  event.preventDefault();
  following.catch((error) => tell("", [inPlainWords(error)]));
});
