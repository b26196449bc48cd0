// Saving a table's two files on the player's device: what this page saw, and the server's proof.

import { currentLobby } from "croupier/seat/lobby.js";
import { whyNotDone } from "croupier/seat/question.js";
import { token } from "croupier/seat/session.js";
import { witnessOf } from "croupier/seat/witness.js";
import { overTheNetwork, request } from "croupier/server.js";
import { say } from "croupier/words.js";

/** A long match's proof takes a busy server a while, and a slow network longer. */
const PATIENCE = 120_000;

/**
 * @param {Blob} contents
 * @param {string} name
 */
function save(contents, name) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE);
}

/**
 * Return what to tell the player.
 * @param {string} table
 * @param {string} name
 */
function saveSeen(table, name) {
  const match = currentLobby().matches.find((listed) => listed.address === table);
  const text = match && witnessOf(match).file();
  if (!text) return say("nothing-seen");
  save(new Blob([text], { type: "application/json" }), name);
  return say("saved", { name });
}

/**
 * @param {string} table
 * @param {string} name
 */
async function saveProof(table, name) {
  try {
    const response = await request(`/api/tables/${table}/proof`, {
      token,
      signal: AbortSignal.timeout(PATIENCE),
    });
    save(await overTheNetwork(response.blob()), name);
    return say("saved", { name });
  } catch (error) {
    return whyNotDone(error);
  }
}

// `update` keeps the nodes that were there before, so no button can carry a listener of its own.
addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement && target.matches(".files button:not([aria-disabled])"))) return;
  const { table = "", name = "" } = target.dataset;
  const status = target.closest(".files")?.querySelector("[role=status]");
  target.setAttribute("aria-disabled", "true");
  const words = await (target.matches(".save-seen") ? saveSeen : saveProof)(table, name);
  target.removeAttribute("aria-disabled");
  status?.replaceChildren(words);
});
