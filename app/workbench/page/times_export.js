// The solves that `kempe fit` and `kempe moves` can use, as their tables.

import { card } from './card.js';
import { button, download, make } from './dom.js';
import { gridWords, hasOnlyHouses, plainGeometry, sizeOf } from './puzzle_line.js';
import { entriesByDate } from './solve_moves.js';
import { countOf } from './words.js';

/** @import { Solve } from './solves.js' */

const COLUMNS = /** @type {const} */ (['puzzle', 'seconds', 'date', 'geometry', 'marks']);
const MOVE_COLUMNS = ['solve', 'puzzle', 'cell', 'seconds'];

/**
 * An apostrophe keeps a spreadsheet from taking a text for a formula or a number, and `kempe fit` passes over it.
 * @param {string | number | boolean} value
 */
function csvField(value) {
  if (typeof value !== 'string') return String(value);
  const text = /^(\s*[-+=@]|\d*\.?\d*$)/.test(value) ? `'${value}` : value;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {(readonly (string | number | boolean)[])[]} rows */
const csvOf = (rows) => rows.map((fields) => `${fields.map(csvField).join(',')}\n`).join('');

/** @param {Solve[]} group */
const timesCsv = (group) => csvOf([COLUMNS, ...group.map((solve) => COLUMNS.map((name) => solve[name]))]);

/**
 * Solves from before moves were recorded have none.
 * @param {Solve[]} group
 * @param {string} file
 * @param {string} flags
 */
function movesExport(group, file, flags) {
  const entries = entriesByDate();
  const rows = group.flatMap(({ date, puzzle }) => (entries.get(date) ?? []).map((entry) => [date, puzzle, ...entry]));
  if (rows.length === 0) return [];
  const save = () => download(file, csvOf([MOVE_COLUMNS, ...rows]));
  return [
    make('div', 'row', button('Export moves', save), make('span', 'soft', `${countOf(rows.length, 'move')}, timed`)),
    make('code', '', `kempe moves ${file}${flags}`),
  ];
}

/**
 * @param {Solve} sample
 * @param {Solve[]} group
 * @param {number} fewest Different puzzles, for a fit.
 */
function exportCard(sample, group, fewest) {
  const geometry = plainGeometry(sample.geometry);
  const grid = gridWords(sample);
  const name = grid.replace(/^9×9 /, '').replaceAll('×', 'x').replace(/\W+/g, '-');
  const file = `times-${name}${sample.marks ? '-marks' : ''}.csv`;
  const quoted = /^[\w+:]+$/.test(geometry) ? geometry : `'${geometry.replaceAll("'", "'\\''")}'`;
  const flags = `${geometry === 'classic' ? '' : ` --geometry ${quoted}`}${sample.marks ? ' --marks' : ''}`;
  const missing = fewest - new Set(group.map(({ puzzle }) => puzzle)).size;
  return card(
    [
      `${countOf(group.length, 'solve')}, ${grid}${sample.marks ? ', with candidates' : ''}`,
      button('Export CSV', () => download(file, timesCsv(group))),
    ],
    missing > 0 && make('p', '', `A fit needs ${countOf(missing, 'more solve')} of this kind, each of another puzzle.`),
    make('code', '', `kempe fit ${file}${flags}`),
    ...movesExport(group, file.replace('times', 'moves'), flags),
  );
}

/**
 * One fit is for one size and geometry, and for solves with or without candidates, so each such group has its own file.
 * @param {Solve[]} all
 * @param {number} fewest Different puzzles, for a fit.
 */
export function exportCards(all, fewest) {
  const keyOf = (/** @type {Solve} */ solve) => [solve.marks, sizeOf(solve), plainGeometry(solve.geometry)].join();
  const unaided = all.filter(({ helped, geometry }) => !helped && hasOnlyHouses(geometry));
  const variants = all.filter(({ helped }) => !helped).length - unaided.length;
  const usable = unaided.filter(({ status }) => status === 'open');
  const cards = [...new Map(usable.map((solve) => [keyOf(solve), solve]))].map(([key, sample]) =>
    exportCard(
      sample,
      usable.filter((solve) => keyOf(solve) === key),
      fewest,
    ),
  );
  /**
   * @param {string} status
   * @param {string} cause
   */
  const leftOut = (status, cause) => {
    const { length } = unaided.filter((solve) => solve.status === status);
    return length > 0 && make('p', 'soft', `Left out: ${countOf(length, 'solve')} whose puzzle ${cause}.`);
  };
  return [
    ...cards,
    cards.length === 0 &&
      make('p', '', `A fit needs ${countOf(fewest, 'solve')} without help, each of another puzzle.`),
    variants > 0 &&
      make(
        'p',
        'soft',
        `Left out: ${countOf(variants, 'solve')}, since the model of times knows only square grids of houses.`,
      ),
    leftOut('multiple', 'has several solutions'),
    leftOut('', 'could not have its solutions counted'),
  ];
}
