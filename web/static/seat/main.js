// A seat's page. It waits for each of the player's tables in turn, and between them says how things stand.

import { $ } from "croupier/dom.js";
import { setTitle } from "croupier/seat/alerts.js";
import { countDown } from "croupier/seat/clock.js";
import { offerMoves } from "croupier/seat/controls.js";
import { hold } from "croupier/seat/hold.js";
import "croupier/seat/learning.js";
import { currentLobby, followLobby, onLobbyChange, refreshLobby } from "croupier/seat/lobby.js";
import "croupier/seat/saving.js";
import { linkIsDamaged, token } from "croupier/seat/session.js";
import { Sitting } from "croupier/seat/sitting.js";
import { tell } from "croupier/seat/turn.js";
import { inWords, ServerError } from "croupier/server.js";
import { say } from "croupier/words.js";

const RESULT_HELD = 5000;

/** @type {Sitting | null} */
let sitting = null;
let wake = () => {};

function leaveTable() {
  sitting = null;
  document.body.dataset.at = "lobby";
  offerMoves({});
  tell("");
  $("caution").textContent = $("refusal").textContent = "";
}

async function takeEachSeat() {
  for (let last = null; ; ) {
    const { table, title, next_round_at } = currentLobby();
    if (table && table !== last) {
      last = table;
      document.body.dataset.at = "table";
      $("news").textContent = "";
      sitting = new Sitting(table);
      await sitting.play();
      await refreshLobby();
      leaveTable();
      if (currentLobby().table) {
        tell(say("table-ready"));
        await hold(RESULT_HELD);
      }
    } else {
      setTitle(title);
      countDown({ turn: next_round_at });
      await new Promise((resolve) => {
        wake = () => resolve(null);
      });
    }
  }
}

/** @param {string} why */
function stop(why) {
  leaveTable();
  countDown({});
  document.body.dataset.at = "nowhere";
  $("refusal").textContent = why;
}

/** @param {unknown} error */
function fail(error) {
  const status = error instanceof ServerError && error.status;
  stop(status === 401 ? say("dead-link") : status === 403 ? say("not-a-player") : inWords(error));
}

onLobbyChange(() => (sitting ? sitting.refresh() : wake()));
$("hint").addEventListener("click", () => sitting?.hint());
// What follows the # is for tokens, so this cannot be a link.
$("to-more").addEventListener("click", () => {
  $("more").focus({ preventScroll: true });
  $("more").scrollIntoView();
});
// An error beside the play is said, but it does not take the table away.
addEventListener("error", ({ error }) => error && $("refusal").replaceChildren(inWords(error)));
addEventListener("unhandledrejection", ({ reason }) => $("refusal").replaceChildren(inWords(reason)));

if (token) {
  leaveTable();
  refreshLobby()
    .then(() => Promise.all([followLobby(), takeEachSeat()]))
    .catch(fail);
} else stop(say(linkIsDamaged ? "damaged-link" : "no-token"));
