// My times: the list of solves, and their export for `kempe fit`.

import { button, byId, fill, make, table } from './dom.js';
import { on } from './events.js';
import { settings } from './settings.js';
import { countSolutions, deleteSolve, solves } from './solves.js';
import { exportCards } from './times_export.js';
import { clockText } from './words.js';

/** @import { Solve } from './solves.js' */
/** @import { About } from './types.js' */

let fewestForFit = 0;
let counting = Promise.resolve(); // one count at a time

/** @param {Solve} solve */
function row(solve) {
  const remove = button(
    '×',
    () => {
      if (!confirm(`Delete this time of ${clockText(solve.seconds)}?`)) return;
      deleteSolve(solve);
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

async function draw() {
  if (settings.tab !== 'times') return;
  const all = solves();
  fill(
    byId('times-table'),
    all.length > 0
      ? table(['Day', 'Puzzle', 'Time', 'Aids', ''], all.map(row).reverse())
      : make('p', '', 'No solve yet. Finish a puzzle, and its time appears here.'),
  );
  fill(byId('exports'), make('p', 'soft', 'Counting solutions…'));
  await (counting = counting.then(countSolutions));
  fill(byId('exports'), ...exportCards(solves(), fewestForFit));
}

/** @param {About} about */
export function startTimes(about) {
  fewestForFit = about.fewest_for_fit;
  on('tab', draw);
  on('solve', draw);
  draw();
}
