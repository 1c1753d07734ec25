// Calls that may take long. Each shows its progress and can be cancelled, which ends the work in the server too.

import { call } from './api.js';
import { button, byId, make } from './dom.js';
import { clearNotice, complain } from './notice.js';
import { settings } from './settings.js';

/** @import { Answers } from './types.js' */
/** @typedef {'position' | 'puzzle' | 'ratings' | 'proof'} Lane A lane runs one job; a new one cancels the old. */

const UNSEEN_MILLISECONDS = 250;

/** @type {Map<Lane, AbortController>} */
const running = new Map();

/** @param {Lane} lane */
export function cancel(lane) {
  running.get(lane)?.abort();
}

/** Returns whether there was one to cancel. */
export function cancelAll() {
  const hadAny = running.size > 0;
  running.forEach((job) => job.abort());
  return hadAny;
}

/**
 * Gives null if the job is cancelled, or fails, which it tells the user.
 * @template {keyof Answers} R
 * @param {Lane} lane
 * @param {string} title
 * @param {R} route
 * @param {object} fields
 * @returns {Promise<Answers[R] | null>}
 */
export async function run(lane, title, route, fields) {
  cancel(lane);
  if (lane !== 'ratings') clearNotice();
  const job = new AbortController();
  running.set(lane, job);

  const words = make('span', '');
  const bar = make('progress', '');
  bar.setAttribute('aria-label', title);
  const row = make(
    'div',
    'job',
    make('div', '', words, bar),
    button('Cancel', () => job.abort()),
  );
  const start = performance.now();
  let stage = '';
  const ticker = setInterval(() => {
    words.textContent = `${title}${stage} · ${Math.floor((performance.now() - start) / 1000)} s`;
    if (!row.isConnected) byId('jobs').append(row);
  }, UNSEEN_MILLISECONDS);

  try {
    const answer = await call(
      route,
      { ...fields, timeout: settings.timeout },
      {
        signal: job.signal,
        onProgress: ({ progress, share }) => {
          stage = `: ${progress}`;
          if (share) bar.value = share;
        },
      },
    );
    return job.signal.aborted ? null : answer;
  } catch (error) {
    if (!job.signal.aborted) complain(error);
    return null;
  } finally {
    clearInterval(ticker);
    row.remove();
    if (running.get(lane) === job) running.delete(lane);
  }
}
