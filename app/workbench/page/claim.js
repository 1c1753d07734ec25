// Proposing a naked or hidden set, and its worksheet.

import { board, chosenCell } from './board.js';
import { badge, card, clearCard, showCard, stands, verdictBadge } from './card.js';
import { button, byId, fill, make, onClick, press, refill, table, typed } from './dom.js';
import { on } from './events.js';
import { applyStep, noteHelp, position } from './game.js';
import { cancel, isBusy, run } from './jobs.js';
import { inLetters } from './letters.js';
import { settings } from './settings.js';
import { digitsUpTo, symbolOf } from './words.js';

/** @import { Worksheet, WorksheetRow } from './types.js' */

const houseChoice = typed('house', HTMLSelectElement);

/** @type {Set<number>} */
const digits = new Set();
let needsHouses = true;

/** The chosen house, with the chosen digits ringed in it. */
function sceneOfClaim() {
  const wash = board.view?.houses.find(({ name }) => name === houseChoice.value)?.cells ?? [];
  const rings = board.view?.cells
    .filter(({ name }) => wash.includes(name))
    .flatMap(({ name, candidates }) =>
      candidates.filter((digit) => digits.has(digit)).map((digit) => `${name}=${digit}`),
    );
  return { wash, rings: digits.size > 0 ? rings : undefined };
}

/**
 * @param {Worksheet} sheet
 * @param {WorksheetRow} row
 */
function worksheetRow(sheet, row) {
  const before = row.candidates.map((digit) => make(sheet.digits.includes(digit) ? 'b' : 'span', '', symbolOf(digit)));
  const after = row.candidates.map((digit) => make(row.after.includes(digit) ? 'span' : 's', '', symbolOf(digit)));
  const cells = [
    row.cell,
    make('span', 'symbols-of', ...before),
    String(row.count),
    String(row.chosen),
    row.qualifies ? 'yes' : '',
    ...(sheet.valid ? [make('span', 'symbols-of', ...after)] : []),
  ];
  return make(
    'tr',
    `${row.qualifies ? 'qualifies' : ''} ${row.filled ? 'filled' : ''}`,
    ...cells.map((cell) => make('td', '', cell)),
  );
}

/** @param {Worksheet} sheet */
function showWorksheet(sheet) {
  const { step } = sheet;
  const headings = ['Cell', 'Candidates', 'Count', 'Chosen', 'Qualifies', ...(sheet.valid ? ['After'] : [])];
  showCard(
    card(
      [
        sheet.valid ? 'Valid' : 'Not valid',
        step
          ? verdictBadge(step.check)
          : badge(sheet.valid ? ['good', '✓ removes nothing'] : ['bad', `✗ no ${sheet.kind} set`]),
      ],
      make('p', '', inLetters(sheet.reason)),
      table(
        headings,
        sheet.worksheet.map((row) => worksheetRow(sheet, row)),
        'worksheet',
      ),
      step &&
        make(
          'div',
          'row',
          stands(step) && button('Apply', () => applyStep(step), 'primary'),
          make('span', 'solves', `That solves ${inLetters(sheet.solves.join(', ')) || 'no cell'}.`),
        ),
    ),
    step ? { step } : sceneOfClaim(),
  );
}

/** @param {string} kind */
async function claim(kind) {
  const sheet = await run('panel', 'Judging', 'claim', {
    ...position(),
    kind,
    house: houseChoice.value,
    digits: [...digits],
  });
  if (!sheet) return;
  noteHelp();
  showWorksheet(sheet);
}

/** @param {number} digit */
export function toggleDigit(digit) {
  if (!digits.delete(digit)) digits.add(digit);
  previewClaim();
}

function draw() {
  const cell = chosenCell()?.name ?? '';
  const near = board.view?.houses.filter(({ cells }) => cells.includes(cell)) ?? [];
  refill(
    byId('near-houses'),
    board.view?.houses.length === 0 && make('span', 'soft', 'This puzzle has no houses.'),
    ...near.map(({ name }) =>
      press(
        button(name, () => {
          houseChoice.value = name;
          previewClaim();
        }),
        name === houseChoice.value,
      ),
    ),
  );
  refill(
    byId('set-digits'),
    ...digitsUpTo(board.view?.size ?? 0).map((digit) =>
      press(
        button(symbolOf(digit), () => toggleDigit(digit)),
        digits.has(digit),
      ),
    ),
  );
  for (const id of ['claim-naked', 'claim-hidden'])
    typed(id, HTMLButtonElement).disabled = digits.size === 0 || !houseChoice.value;
}

/** Marks the chosen house and digits on the board, if their form is in sight. */
export function previewClaim() {
  draw();
  if (settings.tab !== 'propose' || byId('set-form').hidden) return;
  cancel('panel');
  clearCard(sceneOfClaim());
}

export function startClaim() {
  houseChoice.addEventListener('change', previewClaim);
  onClick('claim-naked', () => claim('naked'));
  onClick('claim-hidden', () => claim('hidden'));
  on('puzzle', () => (needsHouses = true));
  on('position', () => digits.clear());
  on('view', () => {
    if (needsHouses) {
      const names = board.view?.houses.map(({ name }) => name) ?? [];
      houseChoice.hidden = names.length === 0;
      fill(houseChoice, ...names.map((name) => new Option(name, name, false, name === 'row 1')));
    }
    needsHouses = false;
    previewClaim();
  });
  on('select', draw);
  on('tab', () => isBusy('panel') || previewClaim());
}
