// Talking to the server. A personal link's token is kept for this tab, and taken out of the address bar.

if (/^#[0-9a-f]{48}$/.test(location.hash)) {
  sessionStorage.setItem("token", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

function credentials() {
  const token = sessionStorage.getItem("token");
  return token ? { Authorization: `Bearer ${token}` } : {};
}

async function ask(path, body) {
  const sending = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...sending, headers: { ...credentials(), "Content-Type": "application/json" } });
  const answer = await response.json();
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error + (answer.rule ? ` (${answer.rule})` : "")), { status: response.status });
}

const pauseFor = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Server-sent events, read by fetch because EventSource cannot send a token. It resumes after a lost
// connection, and ends when the server ends the stream or `onEvents` returns false.
async function follow(path, onEvents, after = 0) {
  for (;;) {
    try {
      const response = await fetch(path, { headers: { ...credentials(), "Last-Event-ID": `${after}` } });
      if (response.status === 204 || (response.status >= 400 && response.status < 500)) return;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        const blocks = (rest + part.value).split("\n\n");
        rest = blocks.pop();
        const events = blocks.flatMap((block) => block.split("\n")).filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice(6)));
        after = events.at(-1)?.n ?? after;
        if (events.length && (await onEvents(events)) === false) return reader.cancel();
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    await pauseFor(1000);
  }
}
