// The lines of a step's argument, which the reader walks through while the board follows.

import { showLine } from './board.js';
import { button, make, markCurrent } from './dom.js';
import { inLetters } from './letters.js';
import { countOf } from './words.js';

/** @import { Line } from './types.js' */

const DEEPEST_INDENT = 5;

/** @type {{list: HTMLElement, move: (by: number) => void} | null} */
let latest = null;

/**
 * Moves on in the argument that is in sight, if one is.
 * @param {number} by
 */
export const moveInArgument = (by) => latest?.list.isConnected && latest.move(by);

/** @param {Line} line */
function itemOf({ text, uses = [], if: supposed = [] }) {
  const cited = uses.length > 0 && make('span', 'soft', ` [${uses.map((used) => used + 1).join(', ')}]`);
  const item = make('li', '', inLetters(text), cited);
  item.style.setProperty('--depth', String(Math.min(Math.max(supposed.length - 1, 0), DEEPEST_INDENT)));
  return item;
}

/** @param {Line[]} lines */
export function walkOf(lines) {
  const items = lines.map(itemOf);
  const list = make('ol', 'list lines', ...items);
  const place = make('output', 'soft', countOf(lines.length, 'line'));
  let current = 0; // the whole step

  /** @param {number} line */
  function choose(line) {
    current = Math.max(0, Math.min(line, lines.length));
    const uses = lines[current - 1]?.uses ?? [];
    for (const [index, item] of items.entries()) item.classList.toggle('used', uses.includes(index));
    markCurrent(list, items[current - 1]);
    place.textContent = current ? `line ${current} of ${lines.length}` : countOf(lines.length, 'line');
    showLine(current);
  }

  /** @param {number} by */
  function move(by) {
    choose(current + by);
    const item = items[current - 1];
    // Most of the room goes to the earlier lines, which this one may use.
    list.scrollTop = item ? item.offsetTop + item.offsetHeight - 0.8 * list.clientHeight : 0;
  }

  for (const [index, item] of items.entries()) item.addEventListener('click', () => choose(index + 1));
  list.tabIndex = 0;
  list.ariaLabel = 'The lines of the argument. The up and down arrows walk through them.';
  const bar = make(
    'div',
    'row',
    button('Whole step', () => move(-current)),
    button('Back', () => move(-1)),
    button('Next line', () => move(1)),
    place,
  );
  const box = make('div', 'stack walk', bar, list);
  box.addEventListener('keydown', (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1, Home: -current, End: lines.length }[event.key];
    if (by === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(by);
  });
  latest = { list, move };
  return box;
}
