/**
 * @typedef {'leave' | 'puzzle' | 'position' | 'view' | 'select' | 'tab'} Name In turn: the puzzle is about to go; there
 *   is a new one; a move was made or taken back; the board shows the new position; another cell or panel was chosen.
 */

const hub = new EventTarget();

/**
 * @param {Name} name
 * @param {() => unknown} action
 */
export function on(name, action) {
  hub.addEventListener(name, () => action());
}

/** @param {Name} name */
export function announce(name) {
  hub.dispatchEvent(new Event(name));
}
