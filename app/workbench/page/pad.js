// The user's own moves, from the keypad, the keyboard or the mouse.

import { board, chooseCell, chosenCell, pointedAt, redraw } from './board.js';
import { button, byId, fill, onClick, press, typed } from './dom.js';
import { on } from './events.js';
import { canUndo, game, play, position, redo, undo } from './game.js';
import { isGraph } from './puzzle_line.js';
import { change, settings } from './settings.js';
import { digitsUpTo, partsOf, symbolOf } from './words.js';

const MAP_COLOURS = 8; // as in picture.css
const MODES = /** @type {const} */ (['enter', 'strike', 'highlight']);
/** @typedef {typeof MODES[number]} Mode */

/** @type {Mode} */
let mode = 'enter';

/** @param {boolean} candidates */
function showCandidates(candidates) {
  change({ candidates });
  typed('show-candidates', HTMLInputElement).checked = candidates;
  redraw();
  drawPad();
}

/** @param {string} move */
function makeMove(move) {
  game.marks ||= settings.candidates;
  play({ moves: [move] });
}

/**
 * Keys can come faster than pictures, so the latest move on a cell counts before what the board shows.
 * @param {string} cell
 * @param {(parts: ReturnType<typeof partsOf>) => boolean} isWanted
 */
const latestMove = (cell, isWanted) =>
  position()
    .moves.map(partsOf)
    .findLast((move) => move.cell === cell && isWanted(move));

/** @param {import('./types.js').Cell} cell */
const digitIn = (cell) => latestMove(cell.name, ({ sign }) => sign === '=')?.digit ?? cell.digit;

/** @param {number} digit Zero erases. */
export function enter(digit) {
  const cell = chosenCell();
  if (cell && !cell.given && digitIn(cell) !== digit) makeMove(`${cell.name}=${digit}`);
}

/** @param {number} digit */
function strike(digit) {
  const cell = chosenCell();
  if (!cell || digitIn(cell) || !(cell.digit || [...cell.candidates, ...cell.struck].includes(digit))) return;
  if (!settings.candidates) showCandidates(true);
  const latest = latestMove(cell.name, (move) => move.sign !== '=' && move.digit === digit);
  const isStruck = latest ? latest.sign === '-' : cell.struck.includes(digit);
  makeMove(`${cell.name}${isStruck ? '+' : '-'}${digit}`);
}

/** @param {number} digit */
function highlight(digit) {
  board.highlight = board.highlight === digit ? 0 : digit;
  redraw();
  drawPad();
}

/**
 * @param {number} digit
 * @param {Mode} how
 */
export function useDigit(digit, how = mode) {
  if (digit <= (board.view?.size ?? 0)) ({ enter, strike, highlight })[how](digit);
}

/** @param {Mode} next */
function setMode(next) {
  mode = next;
  [...byId('modes').querySelectorAll('button')].forEach((each) => press(each, each.dataset.mode === mode));
}

export function nextMode() {
  setMode(MODES[(MODES.indexOf(mode) + 1) % MODES.length] ?? 'enter');
}

function drawPad() {
  const keys = byId('digits');
  const size = board.view?.size ?? 0;
  if (keys.children.length !== size) {
    fill(keys, ...digitsUpTo(size).map((digit) => button(symbolOf(digit), () => useDigit(digit))));
    keys.style.setProperty('--across', String(Math.ceil(size / Math.ceil(size / 10))));
    keys.classList.toggle('many', size > 10);
  }
  const cell = chosenCell();
  const marks = cell && !cell.digit && settings.candidates ? cell : null;
  keys.querySelectorAll('button').forEach((key, index) => {
    key.tabIndex = -1; // the keyboard has its own
    key.style.boxShadow = isGraph(game.geometry) ? `inset 0 -6px var(--kempe-colour${(index % MAP_COLOURS) + 1})` : '';
    key.classList.toggle('absent', marks !== null && !marks.candidates.includes(index + 1));
    key.classList.toggle('struck', marks !== null && marks.struck.includes(index + 1));
    key.classList.toggle('lit', board.highlight === index + 1);
  });
}

export function startPad() {
  setMode(mode);
  byId('modes')
    .querySelectorAll('button')
    .forEach((each, index) => {
      each.addEventListener('click', () => setMode(MODES[index] ?? 'enter'));
    });
  onClick('erase', () => enter(0));
  onClick('undo', undo);
  onClick('redo', redo);
  const tick = typed('show-candidates', HTMLInputElement);
  tick.checked = settings.candidates;
  tick.addEventListener('change', () => showCandidates(tick.checked));
  byId('board').addEventListener('contextmenu', (event) => {
    const spot = pointedAt(event);
    if (!spot) return;
    event.preventDefault();
    chooseCell(spot.index, spot.digit); // a finger that is held down has not chosen it yet
    strike(spot.digit);
  });
  on('position', () => {
    typed('undo', HTMLButtonElement).disabled = !canUndo();
    typed('redo', HTMLButtonElement).disabled = game.cursor === game.turns.length;
  });
  on('view', drawPad);
  on('select', drawPad);
}
