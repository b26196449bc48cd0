// Brings part of a page up to date by changing only what differs. So focus, scrolling and typed text stay.

/**
 * Make an element's contents those of `html`, which the server's templates have escaped.
 * @param {Element} element
 * @param {string} html
 */
export function updateFromHtml(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  update(element, [...template.content.childNodes]);
}

/**
 * Make an element's children like `wanted`. One with an id or a `data-key` stays the same node if it moves.
 * @param {Element} element
 * @param {Node[]} wanted
 */
export function update(element, wanted) {
  const focused = document.activeElement;
  arrange(element, wanted);
  // A node that is moved loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true });
}

/**
 * @param {Element} element
 * @param {Node[]} wanted
 */
function arrange(element, wanted) {
  const keys = new Set(wanted.map(keyOf));
  for (const child of [...element.childNodes])
    if (keyOf(child) && !keys.has(keyOf(child))) element.removeChild(child);
  const keyed = new Map([...element.childNodes].map((child) => [keyOf(child), child]));
  /** @type {ChildNode | null} */
  let next = element.firstChild;
  for (const node of wanted) {
    const old = keyOf(node) ? keyed.get(keyOf(node)) : next && !keyOf(next) ? next : undefined;
    const kept = old?.nodeName === node.nodeName ? old : null;
    if (kept) makeLike(kept, node);
    if (kept && kept === next) next = kept.nextSibling;
    else element.insertBefore(kept ?? node, next);
    keyed.delete(keyOf(node));
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    element.removeChild(spare);
  }
}

/**
 * A form's field hides the form's own property of the same name, such as `id` or `remove`.
 * @param {Node} node
 */
const keyOf = (node) =>
  node instanceof Element ? node.getAttribute("id") || node.getAttribute("data-key") : null;

/**
 * @param {Node} old
 * @param {Node} node
 */
function makeLike(old, node) {
  // What a script has put into an element that is marked `data-kept` is not the server's to redraw.
  if (old.isEqualNode(node) || (node instanceof Element && node.hasAttribute("data-kept"))) return;
  if (!(old instanceof Element && node instanceof Element)) {
    old.nodeValue = node.nodeValue;
    return;
  }
  // Whether a fold is open is the reader's choice.
  const isOwn = (/** @type {string} */ name) => name === "open" && old instanceof HTMLDetailsElement;
  for (const name of old.getAttributeNames())
    if (!node.hasAttribute(name) && !isOwn(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes)
    if (old.getAttribute(name) !== value && !isOwn(name)) old.setAttribute(name, value);
  arrange(old, [...node.childNodes]);
}
