// Server-sent events, read by fetch because EventSource cannot send a token.

import { pauseFor } from "croupier/dom.js";
import { overTheNetwork, pauseAfter, request, willPass } from "croupier/server.js";

/**
 * @typedef {object} Step
 * @property {number} n
 * @property {string} type
 * @property {string} address
 * @property {any} data
 * @property {string} [text]
 * @property {string} [how]
 * @property {string} [hash]
 * @property {string[]} [rules]
 * @property {number} [hand]
 * @property {"trick" | "hand"} [ends]
 * @property {import("croupier/table.js").Scene} [scene]
 * @property {string[]} [names]
 */

// The server sends something every 15 seconds.
const LONGEST_SILENCE = 25_000;
const GLANCE = 250;
const BETWEEN_GLANCES = 1000;

// A browser allows all its tabs six connections to a server, and a move needs one of them. So only the tab
// that was last used keeps its stream open, and the others glance at theirs.
const tabs = new BroadcastChannel("croupier-streams");
const yielding = new EventTarget();
let holds = false;

function hold() {
  holds = true;
  tabs.postMessage("taken");
}

tabs.addEventListener("message", ({ data }) => {
  if (data === "free") setTimeout(hold, 500 * Math.random());
  holds = false;
  yielding.dispatchEvent(new Event("yield"));
});
addEventListener("focus", hold);
addEventListener("pagehide", () => holds && tabs.postMessage("free"));

/**
 * Follow a stream until the server ends it, or `onEvents` returns false. It resumes after an outage, and events on
 * which `onEvents` met one are given to it again. A refusal, or an error of the script, is thrown.
 * @param {string} path
 * @param {(events: Step[]) => Promise<boolean | undefined> | boolean | undefined} onEvents
 * @param {{token?: string | null, after?: number, onOutage?: (error: unknown) => void}} [how]
 *   `onOutage` is given the error, and then null when the server is back.
 */
export async function follow(path, onEvents, { token, after = 0, onOutage } = {}) {
  hold();
  for (;;) {
    const connection = new Connection();
    try {
      const response = await request(path, {
        token,
        headers: { "Last-Event-ID": `${after}` },
        signal: connection.signal,
      });
      onOutage?.(null);
      if (response.status === 204 || !response.body) return;
      for await (const events of eventsIn(response.body, connection)) {
        if ((await onEvents(events)) === false) return;
        after = events.at(-1)?.n ?? after;
      }
      await pauseFor(GLANCE);
    } catch (error) {
      if (!willPass(error)) throw error;
      if (!connection.yielded) onOutage?.(error);
      await (connection.yielded ? pauseFor(BETWEEN_GLANCES) : pauseAfter(error));
    } finally {
      connection.close();
    }
  }
}

/** Breaks off a request that has gone silent, or that is in another tab's way. */
class Connection {
  #controller = new AbortController();
  #timer = setTimeout(() => this.close(), LONGEST_SILENCE);
  signal = this.#controller.signal;
  yielded = false;

  heard() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(holds ? () => this.close() : this.#yield, holds ? LONGEST_SILENCE : GLANCE);
    yielding.addEventListener("yield", this.#yield, { signal: this.signal });
  }

  #yield = () => {
    this.yielded = true;
    this.close();
  };

  close() {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}

/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {Connection} connection
 * @returns {AsyncGenerator<Step[]>}
 */
async function* eventsIn(body, connection) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    connection.heard();
    const { done, value } = await overTheNetwork(reader.read());
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    const events = lines.filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice(6)));
    if (events.length) yield events;
  }
}
