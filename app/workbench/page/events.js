/**
 * @typedef {'leave' | 'puzzle' | 'move' | 'position' | 'view' | 'solve' | 'select' | 'tab'} Name In turn: the puzzle is
 *   about to go; there is a new one; the player is about to move; a move was made or taken back; the board shows the
 *   new position; a solve was recorded; another cell or panel was chosen.
 */

const hub = new EventTarget();

/**
 * @param {Name} name
 * @param {() => unknown} action
 * @param {AbortSignal} [signal] Ends the listening.
 */
export function on(name, action, signal) {
  hub.addEventListener(name, () => action(), { signal });
}

/** @param {Name} name */
export function announce(name) {
  hub.dispatchEvent(new Event(name));
}
