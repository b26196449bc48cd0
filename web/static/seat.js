// A seat's page. The server says what is legal; this only turns that list into things to click.

let state = null;

async function send(move) {
  $("refusal").textContent = "";
  try {
    show(await ask(`/api/tables/${state.address}/moves`, { move, n: state.n }));
  } catch (error) {
    $("refusal").textContent = error.message;
    show(await ask(`/api/tables/${state.address}`), true);
  }
}

function button(label, onClick, className = "") {
  const node = make("button", className, label);
  node.addEventListener("click", onClick);
  return node;
}

function amountForm(choice) {
  if (choice.least === choice.most) return button(`${choice.verb} ${choice.least}`, () => send(`${choice.verb} ${choice.least}`), "main");
  const input = Object.assign(make("input"), { type: "number", min: choice.least, max: choice.most ?? "", step: choice.step, value: choice.least, required: true });
  input.setAttribute("aria-label", `How much to ${choice.verb}`);
  const form = make("form", "", make("button", "main", choice.verb), input);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(`${choice.verb} ${input.value}`);
  });
  return form;
}

function spoken(move, pack) {
  const symbols = { S: "♠", H: "♥", D: "♦", C: "♣" };
  return move.split(" ").map((word) => {
    if (pack === "french") return /^[AKQJT2-9]?[SHDC]$/.test(word) ? word.slice(0, -1).replace("T", "10") + symbols[word.at(-1)] : word;
    return /^\d+[EBOC]$/.test(word) ? face(pack, word)[0].replace(" of ", " ") : word;
  }).join(" ");
}

// Many moves of one verb, such as the signals, go in a menu so that they do not crowd the rest.
function textMoves(moves, pack) {
  const byVerb = Map.groupBy(moves, (move) => move.split(" ")[0]);
  return [...byVerb].flatMap(([verb, group]) => {
    const cardsAgain = group.every((move) => state.view.hand.includes(move.split(" ")[1]) && move.split(" ").length === 3);
    if (group.length <= 4 && !(cardsAgain && group.length > 1)) return group.map((move) => button(spoken(move, pack), () => send(move)));
    const ending = cardsAgain && group.every((move) => move.endsWith(group[0].split(" ")[2])) ? ` ${group[0].split(" ")[2]}` : "";
    const menu = make("select", "", new Option(`${verb}${ending}…`, ""), ...group.map((move) => new Option(spoken(move, pack), move)));
    menu.setAttribute("aria-label", verb);
    menu.addEventListener("change", () => send(menu.value));
    return [menu];
  });
}

function show(next, always = false) {
  if (!always && state?.address === next.address && next.n <= state.n) return;
  state = next;
  const texts = state.legal.filter((choice) => typeof choice === "string");
  const selection = state.legal.find((choice) => choice.type === "cards");
  const byCard = new Map(texts.filter((move) => move.split(" ").length === 2 && state.view.hand.includes(move.split(" ")[1]) && !/^\d+$/.test(move.split(" ")[1])).map((move) => [move.split(" ")[1], move]));
  const chosen = () => [...document.querySelectorAll(".chosen")].map((node) => node.dataset.card);
  const confirm = selection && button(`${selection.verb} ${selection.count} cards`, () => send(`${selection.verb} ${chosen().join(" ")}`), "main");
  const spare = [...(selection?.cards ?? [])];

  function clickOf(card) {
    if (!spare.includes(card)) return byCard.has(card) ? () => send(byCard.get(card)) : null;
    spare.splice(spare.indexOf(card), 1);
    return (node) => {
      node.classList.toggle("chosen");
      confirm.disabled = chosen().length !== selection.count;
    };
  }

  if (confirm) confirm.disabled = true;
  drawTable(state.scene, state.names, { near: state.seat, clickOf });
  $("moves").replaceChildren(
    ...(confirm ? [confirm] : []),
    ...state.legal.filter((choice) => choice.type === "amounts").map(amountForm),
    ...textMoves(texts.filter((move) => ![...byCard.values()].includes(move)), state.scene?.pack),
  );
  const mine = state.to_move && state.to_move === state.seat;
  const advice = selection ? `: choose ${selection.count} cards` : byCard.size ? ": click a card" : "";
  $("said").textContent = mine ? `Your move${advice}` : state.to_move ? `Waiting for ${state.names[state.to_move - 1]}` : state.status === "finished" ? "The match is over" : "Waiting";
  $("address").textContent = state.address + (state.hand ? `/h${state.hand}` : "");
  $("hash").textContent = state.hash ? `Hash after the last hand: ${state.hash}` : "";
  document.body.dataset.n = state.n;
}

function note(events) {
  for (const event of events) {
    const line = eventLine(event);
    if (event.type === "hand-settled") {
      line.firstChild.append(Object.assign(make("a", "", "replay"), { href: `/replays/${event.address}/h${event.data.hand}` }));
    }
    $("events").append(line);
  }
  $("events").scrollTop = $("events").scrollHeight;
}

async function sitAt(table) {
  show(await ask(`/api/tables/${table}`), true);
  $("events").replaceChildren();
  await follow(`/api/tables/${table}/events`, async (events) => {
    note(events);
    show(await ask(`/api/tables/${state.address}`));
    return !["table-finished", "table-struck"].includes(events.at(-1).type);
  });
}

async function attend() {
  if (location.pathname.startsWith("/watch/")) return sitAt(location.pathname.replace("/watch/", ""));
  for (;;) {
    const me = await ask("/api/me");
    $("hall").href = `/tournaments/${me.tournament}`;
    if (me.table) await sitAt(me.table);
    else $("said").textContent = me.status === "finished" ? `${me.tournament} is finished. Thank you for playing.` : `${me.name}, your next table is not seated yet`;
    if (me.status === "finished") return;
    await pauseFor(me.table ? 3000 : 1000);
  }
}

setInterval(() => {
  const left = state?.deadline ? Math.max(0, Math.ceil((Date.parse(state.deadline) - Date.now()) / 1000)) : null;
  $("clock").textContent = left === null ? "" : `${left} s`;
}, 250);
attend().catch((error) => ($("refusal").textContent = error.message));
