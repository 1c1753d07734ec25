// The board is the server's picture, with the cursor and a few marks laid over it.

import { call, NoAnswer } from './api.js';
import { byId, fill, onClick, press } from './dom.js';
import { announce, on } from './events.js';
import { game, position } from './game.js';
import { inLetters } from './letters.js';
import { clearNotice, complain } from './notice.js';
import { isGraph } from './puzzle_line.js';
import { settings } from './settings.js';
import { partsOf, symbolOf, wordsOf } from './words.js';

/** @import { Step, View } from './types.js' */
/**
 * @typedef {object} Scene What the board shows besides the position.
 * @property {Step} [step]
 * @property {number} [line] of the step's argument, from 1
 * @property {string[]} [wash] cells to look at
 * @property {string[]} [wrong] cells with a mistake
 * @property {string[]} [rings] candidates
 */

const LONGEST_HOLD_MILLISECONDS = 120;
const RETRY_MILLISECONDS = 2000;
const LONGEST_TAP_PIXELS = 10;

const element = byId('board');

export const board = {
  view: /** @type {View | null} */ (null),
  cell: -1, // the index of the chosen one
  digit: 0, // the candidate that was clicked in it
  highlight: 0,
};

/** @type {Scene} */
let scene = {};
let isStale = false;
let isDrawing = false;
let hasMoved = false;
let retry = 0; // the timer, while the server does not answer
/** @type {Promise<unknown>} */
let hold = Promise.resolve();

export const chosenCell = () => board.view?.cells[board.cell];

/** @param {string} cell */
const targetOf = (cell) => element.querySelector(`.target[data-cell="${cell}"]`);

/**
 * The square that holds its digit or candidates. In a grid, that is the whole cell.
 * @param {string} cell
 */
export function boxOf(cell) {
  const target = targetOf(cell);
  const box =
    target?.getAttribute('data-box')?.split(' ') ?? ['x', 'y', 'width'].map((name) => target?.getAttribute(name));
  const [x = 0, y = 0, side = 0] = box.map(Number);
  return { x, y, side };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {string} kind
 * @param {string} cell
 */
function square(kind, cell) {
  const { x, y, side } = boxOf(cell);
  // A region is many rectangles, whose edges must not show.
  const d = kind !== 'cursor' && targetOf(cell)?.getAttribute('d');
  if (d) return shape('path', { class: kind, d, 'data-cell': cell });
  return shape('rect', { class: kind, x, y, width: side, height: side, 'data-cell': cell });
}

/** @param {string} candidate */
function ring(candidate) {
  const { cell, digit } = partsOf(candidate);
  const { x, y, side } = boxOf(cell);
  const isFilled = board.view?.cells.some((each) => each.name === cell && each.digit === digit);
  const [across, down] = (!isFilled && board.view?.spots[digit - 1]) || [0.5, 0.5];
  const r = isFilled ? 0.38 * side : scene.step ? 10.5 : 8; // outside the disc of a step's sign
  return shape('circle', { class: 'ring', cx: x + across * side, cy: y + down * side, r, 'data-candidate': candidate });
}

function drawOverlay() {
  const chosen = chosenCell();
  const overlay = shape('g', { class: 'overlay' });
  fill(
    overlay,
    ...(scene.wash ?? []).map((cell) => square('wash', cell)),
    ...[...(scene.wrong ?? []), ...(board.view?.clashes ?? [])].map((cell) => square('wrong', cell)),
    ...(scene.rings ?? []).map(ring),
    chosen && isGraph(game.geometry) && square('wash', chosen.name),
    chosen && square('cursor', chosen.name),
  );
  element.querySelector('.overlay')?.remove();
  element.querySelector('.target')?.parentElement?.append(overlay);
}

function speak() {
  const cell = chosenCell();
  if (!cell) return;
  const marks = settings.candidates ? `candidates ${cell.candidates.map(symbolOf).join(' ')}` : 'empty';
  const content = cell.digit ? `${cell.given ? 'given ' : ''}${symbolOf(cell.digit)}` : marks;
  byId('spoken').textContent = `${cell.name}: ${content}${board.view?.clashes.includes(cell.name) ? ', clashes' : ''}`;
}

/** @param {string} text */
const svgOf = (text) => new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;

/** @param {View} view */
function show(view) {
  board.view = view;
  const picture = svgOf(view.svg);
  element.style.setProperty('--natural-width', `${picture.getAttribute('width')}px`);
  const shapeOfPicture = Number(picture.getAttribute('width')) / Number(picture.getAttribute('height'));
  element.style.setProperty('--shape', String(shapeOfPicture));
  fill(element, picture);
  fill(byId('legend'), view.legend && svgOf(view.legend));
  byId('legend').hidden = !view.legend;
  drawOverlay();
  element.classList.toggle('large', view.size > 9);
  document.querySelector('.card .key')?.replaceChildren(svgOf(view.key));
  if (!hasMoved) return;
  hasMoved = false;
  speak();
  announce('view');
}

/**
 * Saves a picture that the work would replace at once. Slow work does not hold the board back.
 * @param {Promise<unknown>} work
 */
export function drawAfter(work) {
  hold = Promise.race([work, new Promise((resolve) => setTimeout(resolve, LONGEST_HOLD_MILLISECONDS))]);
}

/**
 * A call may not be large, and a picture needs only the words by which it is read out.
 * @param {Step} step
 */
const withFewWords = (step, shown = 0) => ({
  ...step,
  text: inLetters(wordsOf(step).slice(0, 100_000)),
  argument: step.argument?.map((line, index) => ({
    ...line,
    text: index + 1 === shown ? inLetters(line.text) : undefined,
  })),
});

/** One call at a time, and one for all the changes that come meanwhile. */
export async function redraw() {
  isStale = true;
  if (isDrawing) return;
  isDrawing = true;
  element.setAttribute('aria-busy', 'true');
  await Promise.resolve(); // the changes and any hold of this same event
  await hold;
  try {
    while (isStale && game.puzzle) {
      isStale = false;
      const highlight = board.highlight ? [board.highlight] : [];
      const candidates = settings.candidates || Boolean(scene.rings);
      game.marks ||= candidates && !settings.candidates;
      const { step, line } = scene;
      const drawn = { step: step && withFewWords(step, line), line, labels: game.labels, highlight, candidates };
      const view = await call('view', { ...position(), ...drawn });
      if (retry) clearNotice();
      retry = 0;
      if (!isStale) show(view);
    }
  } catch (error) {
    if (!retry) complain(error);
    clearTimeout(retry);
    retry = error instanceof NoAnswer ? window.setTimeout(redraw, RETRY_MILLISECONDS) : 0;
  }
  isDrawing = false;
  element.setAttribute('aria-busy', 'false');
}

/** @param {Scene} next */
export function showScene(next) {
  scene = next;
  redraw();
}

/** @param {number} line From 1, or 0 for the whole step. */
export const showLine = (line) => showScene({ ...scene, line: line || undefined });

/** @param {number} index */
export function chooseCell(index, digit = 0) {
  Object.assign(board, { cell: index, digit });
  drawOverlay();
  if (element.classList.contains('zoomed'))
    element.querySelector('.cursor')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  speak();
  announce('select');
}

/**
 * The cell under the pointer, and the digit whose place in it is nearest.
 * @param {MouseEvent} event
 */
export function pointedAt(event) {
  const { target } = event;
  if (!board.view || !(target instanceof SVGGraphicsElement) || !target.classList.contains('target')) return null;
  const box = boxOf(target.dataset.cell ?? '');
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(target.getScreenCTM()?.inverse());
  const [x, y] = [(point.x - box.x) / box.side, (point.y - box.y) / box.side];
  const distances = board.view.spots.map(([across, down]) => Math.hypot(across - x, down - y));
  return {
    index: board.view.cells.findIndex((cell) => cell.name === target.dataset.cell),
    digit: distances.indexOf(Math.min(...distances)) + 1,
  };
}

/** @param {MouseEvent} event */
function choosePointed(event) {
  const spot = pointedAt(event);
  if (spot) chooseCell(spot.index, spot.digit);
}

/** Not by `click`, which is lost if a new picture arrives while the button is down. A finger may have come to pan. */
function listenToPointers() {
  /** @type {PointerEvent | null} */
  let touch = null;
  element.addEventListener('pointerdown', (event) => {
    touch = event.pointerType !== 'mouse' && event.isPrimary ? event : null;
    if (event.pointerType === 'mouse') choosePointed(event);
  });
  element.addEventListener('pointerup', (event) => {
    const isTap =
      touch && Math.hypot(event.clientX - touch.clientX, event.clientY - touch.clientY) <= LONGEST_TAP_PIXELS;
    touch = null;
    if (isTap) choosePointed(event);
  });
}

/** Enlarges the board around the chosen cell. */
function toggleZoom() {
  press(byId('zoom'), element.classList.toggle('zoomed'));
  const cursor = element.querySelector('.cursor')?.getBoundingClientRect();
  if (!cursor) return;
  const frame = element.getBoundingClientRect();
  element.scrollBy(
    cursor.x - frame.x + (cursor.width - frame.width) / 2,
    cursor.y - frame.y + (cursor.height - frame.height) / 2,
  );
}

export function startBoard() {
  on('puzzle', () => Object.assign(board, { view: null, cell: -1, digit: 0, highlight: 0 }));
  // On the button that opened the puzzle, the next Space or Enter would open another.
  on('puzzle', () => document.activeElement instanceof HTMLButtonElement && element.focus());
  on('position', () => {
    hasMoved = true;
    showScene({});
  });
  listenToPointers();
  onClick('zoom', toggleZoom);
}
