// The browser's storage, which may be full or forbidden. A page then goes on without it.

/**
 * Return what `use` makes of a storage, or null if the browser refuses.
 * @template T
 * @param {"localStorage" | "sessionStorage"} kind
 * @param {(storage: Storage) => T} use
 */
export function withStorage(kind, use) {
  try {
    return use(window[kind]);
  } catch (error) {
    if (error instanceof DOMException) return null;
    throw error;
  }
}
