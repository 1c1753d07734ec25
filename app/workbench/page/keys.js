// Letters are digits on large grids, so no other action has one.

import { board, boxOf, chooseCell } from './board.js';
import { clearCard } from './card.js';
import { isPaused } from './clock.js';
import { byId } from './dom.js';
import { game, redo, undo } from './game.js';
import { cancelAll } from './jobs.js';
import { clearNotice } from './notice.js';
import { enter, nextMode, useDigit } from './pad.js';
import { isGraph } from './puzzle_line.js';
import { settings } from './settings.js';
import { hint, nextStep } from './solve.js';
import { showTab } from './tabs.js';
import { proposeDigit } from './truths.js';
import { moveInArgument } from './walk.js';
import { digitOf } from './words.js';

/**
 * Along a row or a column, over any gap and round the edge. A graph has neither, so left and right go by number, which
 * reaches every cell, and up and down to the nearest cell that way.
 * @param {number} down
 * @param {number} across
 */
function moveCursor(down, across) {
  const boxes = board.view?.cells.map(({ name }, index) => ({ index, ...boxOf(name) }));
  if (!boxes) return;
  const from = boxes[board.cell];
  if (!from) return chooseCell(0);
  if (isGraph(game.geometry) && down) {
    const cost = (/** @type {typeof from} */ box) => Math.abs(box.y - from.y) + 2 * Math.abs(box.x - from.x);
    const [nearest = from] = boxes
      .filter(({ y }) => (y - from.y) * down > 0)
      .sort((one, other) => cost(one) - cost(other));
    return chooseCell(nearest.index);
  }
  const line = isGraph(game.geometry) ? boxes : boxes.filter(({ x, y }) => (down ? x === from.x : y === from.y));
  chooseCell(line.at((line.indexOf(from) + down + across) % line.length)?.index ?? 0);
}

function escape() {
  clearNotice();
  byId('congratulations').hidden = true;
  if (!cancelAll()) clearCard();
}

/** @param {() => unknown} action */
const inSolve = (action) => () => {
  showTab('solve');
  action();
};

/** @type {Record<string, (() => unknown) | undefined>} */
const PLAIN_KEYS = {
  ArrowUp: () => moveCursor(-1, 0),
  ArrowDown: () => moveCursor(1, 0),
  ArrowLeft: () => moveCursor(0, -1),
  ArrowRight: () => moveCursor(0, 1),
  Delete: () => enter(0),
  Backspace: () => enter(0),
  0: () => enter(0),
  '?': inSolve(hint),
  '.': inSolve(nextStep),
  '<': () => moveInArgument(-1),
  '>': () => moveInArgument(1),
};

/** @param {KeyboardEvent} event */
function actionOf(event) {
  const { target, key } = event;
  if (key === 'Escape') return escape;
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  if (event.defaultPrevented || event.altKey || isPaused()) return undefined;
  if (isIn('textarea, select, input:not([type=checkbox], [type=range])')) return undefined;
  if (isIn('[type=range]') && key.startsWith('Arrow')) return undefined;
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (key === ' ') return isIn('#board') ? nextMode : undefined;
  // The key's place counts, since Shift turns 1 into ! on some keyboards, and is needed for 1 on others.
  const figure = /^Digit([1-9])$/.exec(event.code)?.[1];
  const digit = digitOf(figure ?? key);
  if (!digit) return PLAIN_KEYS[key];
  if (settings.tab === 'propose') return () => proposeDigit(digit);
  return () => useDigit(digit, event.shiftKey && key !== figure ? 'strike' : undefined);
}

export function startKeys() {
  document.addEventListener('keydown', (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  byId('board').addEventListener(
    'focus',
    () => board.cell < 0 && byId('board').matches(':focus-visible') && moveCursor(0, 0),
  );
}
