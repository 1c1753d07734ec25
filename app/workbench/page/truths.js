// Proposing any truths and conclusions, for Z3 to accept or refute, and asking for all that follows from the truths.

import { board, chooseCell, chosenCell } from './board.js';
import { card, clearCard, showCard, showStep } from './card.js';
import { previewClaim, toggleDigit } from './claim.js';
import { button, byId, make, onClick, press, refill, typed } from './dom.js';
import { on } from './events.js';
import { noteHelp, position } from './game.js';
import { cancel, isBusy, run } from './jobs.js';
import { inLetters } from './letters.js';
import { settings } from './settings.js';
import { countOf, symbolOf } from './words.js';

/** @import { Elimination } from './types.js' */

/** @typedef {{cell: string} | {house: string, digit: number}} Truth */
/** @typedef {{label: string, truth?: Truth, cite?: number, place?: string, remove?: string}} Part */

/** @type {Part[]} */
let parts = [];

/** @param {Part} part */
const isMarked = (part) => parts.some(({ label }) => label === part.label);

const markedTruths = () => parts.flatMap((part) => part.truth ?? []);

const markedConstraints = () => parts.flatMap((part) => part.cite ?? []);

/** @param {Part} part */
const isPremise = (part) => !part.place && !part.remove;

const forget = () => (parts = []);

function judged() {
  return run('panel', 'Asking Z3', 'judge', {
    ...position(),
    truths: markedTruths(),
    cite: markedConstraints(),
    place: parts.flatMap((part) => part.place ?? []),
    remove: parts.flatMap((part) => part.remove ?? []),
  });
}

/** @param {Elimination} found */
function rankWords({ truths, link_names: names = [], links_smallest: isSmallest, rank }) {
  const size = `${countOf(truths.length, 'truth')}, ${countOf(names.length, 'link')}, rank ${rank}.`;
  const doubt = isSmallest ? '' : ' The links are not proved to be the fewest.';
  return `${size} Links: ${inLetters(names.join(', '))}.${doubt}`;
}

async function eliminate() {
  const found = await run('panel', 'Finding what follows', 'eliminate', {
    ...position(),
    truths: markedTruths(),
    cite: markedConstraints(),
  });
  if (!found) return;
  if (found.follows === 'conclusions')
    return showStep(found, { note: found.links && rankWords(found), onApply: forget });
  const titles = {
    nothing: 'Nothing follows',
    contradiction: 'The truths cannot all hold',
    timeout: 'Not decided in time',
  };
  if (found.links) noteHelp();
  showCard(
    card(
      [titles[found.follows] ?? titles.timeout],
      make('p', 'words', inLetters(found.text ?? '')),
      found.links && make('p', 'soft', rankWords(found)),
    ),
    found.links ? { step: found } : {},
  );
}

/** The server spells out the truths, so that the board can show them. The verdict waits until it is asked for. */
async function preview() {
  draw();
  if (settings.tab !== 'propose' || byId('truths-form').hidden) return;
  cancel('panel');
  const step = parts.length > 0 ? await judged() : undefined;
  if (step !== null) clearCard({ step });
}

/** @param {Part} part */
function toggle(part) {
  parts = isMarked(part) ? parts.filter(({ label }) => label !== part.label) : [...parts, part];
  preview();
}

/**
 * What can be said with one candidate.
 * @param {string} cell
 * @param {number} digit
 * @returns {Part[]}
 */
function offers(cell, digit) {
  const houses = board.view?.houses.filter(({ cells }) => cells.includes(cell)) ?? [];
  const citable = board.view?.citable?.filter(({ cells }) => cells.includes(cell)) ?? [];
  const candidate = `${cell}=${digit}`;
  return [
    { label: `cell ${cell}`, truth: { cell } },
    ...houses.map(({ name }) => ({ label: `${symbolOf(digit)} in ${name}`, truth: { house: name, digit } })),
    ...citable.map(({ name, place }) => ({ label: name, cite: place })),
    { label: `remove ${cell}=${symbolOf(digit)}`, remove: candidate },
    { label: `place ${cell}=${symbolOf(digit)}`, place: candidate },
  ];
}

function draw() {
  const cell = chosenCell();
  const digit = cell?.candidates.includes(board.digit) ? board.digit : cell?.candidates[0];
  const chip = (/** @type {Part} */ part) => button(part.label, () => toggle(part));
  refill(
    byId('truth-digits'),
    make('span', cell ? '' : 'soft', cell?.name ?? 'Choose a candidate on the board.'),
    ...(cell?.candidates ?? []).map((each) =>
      press(
        button(symbolOf(each), () => chooseCell(board.cell, each)),
        each === digit,
      ),
    ),
  );
  refill(
    byId('truth-offers'),
    ...(cell && digit ? offers(cell.name, digit) : []).map((part) => press(chip(part), isMarked(part))),
  );
  refill(byId('truths'), ...parts.filter(isPremise).map(chip));
  refill(byId('conclusions'), ...parts.filter((part) => !isPremise(part)).map(chip));
  typed('judge', HTMLButtonElement).disabled = parts.every(isPremise);
  typed('eliminate', HTMLButtonElement).disabled = markedTruths().length === 0;
}

/**
 * In this panel a digit key chooses, as the digit's chip does, and makes no move.
 * @param {number} digit
 */
export function proposeDigit(digit) {
  if (digit > (board.view?.size ?? 0)) return;
  if (byId('truths-form').hidden) toggleDigit(digit);
  else if (chosenCell()?.candidates.includes(digit)) chooseCell(board.cell, digit);
}

export function startTruths() {
  const switches = [...byId('proposals').querySelectorAll('button')];
  for (const chosen of switches) {
    chosen.addEventListener('click', () => {
      for (const each of switches) byId(press(each, each === chosen).dataset.form ?? '').hidden = each !== chosen;
      previewClaim();
      preview();
    });
  }
  onClick('judge', async () => {
    const step = await judged();
    if (step) showStep(step, { onApply: forget });
  });
  onClick('eliminate', eliminate);
  onClick('clear-truths', () => {
    parts = [];
    preview();
  });
  // A part names a cell or a house, so it still means something after a move.
  on('puzzle', forget);
  on('view', () => (parts.length > 0 ? preview() : draw()));
  on('select', draw);
  on('tab', () => isBusy('panel') || preview()); // a preview would cancel the verdict that was asked for
}
