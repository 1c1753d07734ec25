// A rating can take long, so it is asked for only when its panel is open.

import { button, byId, fill, make } from './dom.js';
import { on } from './events.js';
import { game } from './game.js';
import { cancel, run } from './jobs.js';
import { settings } from './settings.js';
import { clockText, sentence } from './words.js';

/** @import { Ratings } from './types.js' */

const box = byId('ratings');
let asked = 0; // counts the calls, so that one that was overtaken shows nothing
let isWanted = false;

/**
 * @param {string} name
 * @param {string | number | null | undefined} value
 * @param {string | null | undefined} detail
 */
const figure = (name, value, detail) =>
  make('div', '', make('dt', '', name), make('dd', '', String(value ?? '–'), make('small', '', detail)));

/** @param {Ratings} ratings */
function figures(ratings) {
  const seconds = ratings.human_seconds;
  return make(
    'dl',
    'ratings',
    figure('Explainer', ratings.er?.toFixed(1), ratings.hardest),
    figure('Level', ratings.level, 'hardest family'),
    figure('Depth', ratings.depth, 'of trials'),
    figure('A person', seconds === null ? null : clockText(seconds), ratings.human_interval?.map(clockText).join('–')),
  );
}

/** @param {Ratings | null} ratings */
const refusals = (ratings) =>
  // Each reason goes on to list what the puzzle has.
  Object.values(ratings?.unsupported ?? {}).map((reason) =>
    make('p', 'soft', sentence(reason.replace(/, and this .*/, ''))),
  );

// Nothing bounds the time of these, so they wait for a click.
function berthierFigures() {
  const place = make('div', '', button("Berthier's ratings", rateChains));
  async function rateChains() {
    const scale = 'whip,g-whip,braid,bxb';
    const lengths = await run('ratings', 'Rating', 'rate', { puzzle: game.puzzle, geometry: game.geometry, scale });
    if (!lengths) return;
    fill(
      place,
      make(
        'dl',
        'ratings',
        figure('W', lengths.w, 'whips'),
        figure('gW', lengths.gw, 'g-whips'),
        figure('B', lengths.b, 'braids'),
        figure('BxB', lengths.bxb, 'braids in a trial'),
      ),
      ...refusals(lengths),
      lengths.status === 'timeout' && make('p', 'soft', 'The time limit was reached.'),
      lengths.status === 'timeout' && button('Rate again', rateChains),
    );
  }
  return place;
}

async function rate() {
  isWanted = false;
  const ticket = ++asked;
  fill(box, make('p', 'soft', 'Rating…'));
  const ratings = await run('ratings', 'Rating', 'rate', { puzzle: game.puzzle, geometry: game.geometry });
  if (ticket !== asked) return;
  const failure = ratings && { none: 'no solution', multiple: 'several solutions' }[ratings.status];
  const outside = ratings?.human_outside?.join('; ');
  fill(
    box,
    failure ? make('p', 'soft', `Not rated: the puzzle has ${failure}.`) : ratings && figures(ratings),
    ...refusals(ratings),
    ratings && !failure && berthierFigures(),
    outside &&
      make(
        'details',
        'soft',
        make('summary', '', 'The time is outside what was fitted'),
        make('p', '', sentence(outside)),
      ),
    ratings?.status === 'timeout' && make('p', 'soft', 'The time limit was reached.'),
    (!ratings || ratings.status === 'timeout') && button('Rate again', rate),
  );
}

export function startRatings() {
  const rateIfSeen = () => isWanted && settings.tab === 'solve' && rate();
  on('puzzle', () => {
    ++asked;
    cancel('ratings');
    fill(box);
    isWanted = true;
    rateIfSeen();
  });
  on('tab', rateIfSeen);
}
