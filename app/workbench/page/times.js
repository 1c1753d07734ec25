// My times: the solves that this browser has seen, and their export for `kempe fit`.

import { card } from './card.js';
import { button, byId, download, fill, make, table } from './dom.js';
import { on } from './events.js';
import { isLike, load, save } from './storage.js';
import { clockText, countOf, shortGeometry } from './words.js';

/** @typedef {typeof SAMPLE} Solve */

const KEY = 'kempe.times';
const SAMPLE = { date: '', puzzle: '', geometry: '', seconds: 0, marks: false, helped: false };
const COLUMNS = /** @type {const} */ (['puzzle', 'seconds', 'date', 'geometry', 'marks']);

/**
 * @param {unknown} value
 * @returns {value is Solve[]}
 */
const areSolves = (value) => Array.isArray(value) && value.every((each) => isLike(each, SAMPLE));

const solves = () => load(KEY, areSolves) ?? [];

/** @param {import('./game.js').Game} game */
export function recordSolve({ puzzle, geometry, seconds, marks, helped }) {
  // `kempe fit` takes no time below a second.
  const rounded = Math.max(1, Math.round(seconds * 10) / 10);
  save(KEY, [...solves(), { date: new Date().toISOString(), puzzle, geometry, seconds: rounded, marks, helped }]);
  draw();
}

/**
 * An apostrophe keeps a spreadsheet from taking a text for a formula or a number, and `kempe fit` passes over it.
 * @param {string | number | boolean} value
 */
function csvField(value) {
  if (typeof value !== 'string') return String(value);
  const text = /^(\s*[-+=@]|\d*\.?\d*$)/.test(value) ? `'${value}` : value;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Solve[]} group */
const csvOf = (group) =>
  [COLUMNS, ...group.map((solve) => COLUMNS.map((name) => csvField(solve[name])))]
    .map((fields) => `${fields.join(',')}\n`)
    .join('');

/**
 * One fit is for one geometry, and for solves with or without candidates, so each such group has its own file.
 * @param {Solve[]} all
 */
function exportCards(all) {
  const keyOf = (/** @type {Solve} */ solve) => `${solve.marks} ${solve.geometry}`;
  const unaided = all.filter((solve) => !solve.helped);
  return [...new Map(unaided.map((solve) => [keyOf(solve), solve]))].map(([key, { geometry, marks }]) => {
    const group = unaided.filter((solve) => keyOf(solve) === key);
    const file = `times-${shortGeometry(geometry).replace(/\W+/g, '-')}${marks ? '-marks' : ''}.csv`;
    const quoted = /^[\w+:]+$/.test(geometry) ? geometry : `'${geometry.replaceAll("'", "'\\''")}'`;
    return card(
      [
        `${countOf(group.length, 'solve')}, ${shortGeometry(geometry)}`,
        button('Export CSV', () => download(file, csvOf(group))),
      ],
      make(
        'code',
        '',
        `kempe fit ${file}${geometry === 'classic' ? '' : ` --geometry ${quoted}`}${marks ? ' --marks' : ''}`,
      ),
    );
  });
}

/** @param {Solve} solve */
function row(solve) {
  const remove = button(
    '×',
    () => {
      if (!confirm(`Delete this time of ${clockText(solve.seconds)}?`)) return;
      save(
        KEY,
        solves().filter(({ date }) => date !== solve.date),
      );
      draw();
    },
    'plain',
  );
  remove.setAttribute('aria-label', 'Delete this time');
  const day = new Date(solve.date).toLocaleDateString(undefined, { day: 'numeric', month: 'short' });
  const aids = [solve.marks && 'candidates', solve.helped && 'help'].filter(Boolean).join(', ');
  return make(
    'tr',
    '',
    make('td', '', day),
    make('td', 'puzzle', solve.puzzle),
    ...[clockText(solve.seconds), aids || 'none', remove].map((content) => make('td', '', content)),
  );
}

function draw() {
  const all = solves();
  fill(byId('exports'), ...exportCards(all));
  fill(
    byId('times-table'),
    all.length > 0
      ? table(['Day', 'Puzzle', 'Time', 'Aids', ''], all.map(row).reverse())
      : make('p', '', 'No solve yet. Finish a puzzle, and its time appears here.'),
  );
}

export function startTimes() {
  on('tab', draw);
  draw();
}
