// Calls that may take long. Each shows its progress and can be cancelled, which ends the work in the server too.

import { call } from './api.js';
import { button, byId, make } from './dom.js';
import { on } from './events.js';
import { clearNotice, complain } from './notice.js';
import { settings } from './settings.js';

/** @import { Answers } from './types.js' */
/**
 * @typedef {'panel' | 'puzzle' | 'count' | 'ratings' | 'proof'} Lane A lane runs one job; a new one cancels the old. Each
 *   panel has a lane of its own, for work on the position.
 */

const UNSEEN_MILLISECONDS = 250;

/** @type {Map<string, AbortController>} */
const jobs = new Map();
/** @type {Set<AbortController>} Those whose answer has not come. */
const running = new Set();

/** @param {Lane} lane */
const keyOf = (lane) => (lane === 'panel' ? `panel ${settings.tab}` : lane);

/** @param {Lane} lane */
export function cancel(lane) {
  jobs.get(keyOf(lane))?.abort();
}

/**
 * Whether its job is at work, or has an answer that waits.
 * @param {Lane} lane
 */
export const isBusy = (lane) => jobs.get(keyOf(lane))?.signal.aborted === false;

export function cancelPanels() {
  jobs.forEach((job, key) => key.startsWith('panel') && job.abort());
}

/** Returns whether there was one to cancel. */
export function cancelAll() {
  const hadAny = running.size > 0;
  running.forEach((job) => job.abort());
  return hadAny;
}

/**
 * The server knows the text of the lab only as a field.
 * @param {unknown} fault
 */
function withLabNamed(fault) {
  if (!(fault instanceof Error) || !fault.message.startsWith('rule_text')) return fault;
  const cause = fault.message.replace(/rule_text:(\d+):(\d+)/g, 'line $1, column $2').replace(/^rule_text: /, '');
  const advice = settings.tab === 'lab' ? '' : '. Mend it there, or untick "Also the rules in the lab"';
  return `the text in the Rule lab has an error: ${cause}${advice}`;
}

/**
 * Marks the panel's tab until it is opened, or the job is cancelled.
 * @param {string} panel
 * @param {AbortSignal} signal
 */
async function untilOpen(panel, signal) {
  if (settings.tab === panel || signal.aborted) return;
  byId(`tab-${panel}`).classList.add('has-answer');
  await new Promise((resolve) => {
    on('tab', () => settings.tab === panel && resolve(null), signal);
    signal.addEventListener('abort', resolve);
  });
  byId(`tab-${panel}`).classList.remove('has-answer');
}

/**
 * Gives null if the job is cancelled, or fails, which it tells the user. A panel's work goes on while another panel is
 * open, and its answer waits for the user to come back.
 * @template {keyof Answers} R
 * @param {Lane} lane
 * @param {string} title
 * @param {R} route
 * @param {object} fields
 * @returns {Promise<Answers[R] | null>}
 */
export async function run(lane, title, route, fields) {
  cancel(lane);
  if (lane !== 'ratings' && lane !== 'count') clearNotice();
  const panel = settings.tab;
  const job = new AbortController();
  jobs.set(keyOf(lane), job);
  const answer = await watch(job, title, route, fields);
  if (answer && lane === 'panel') await untilOpen(panel, job.signal);
  const isWanted = !job.signal.aborted;
  job.abort(); // ends the listening
  return isWanted ? answer : null;
}

/**
 * Makes the call, with a row that shows its progress.
 * @template {keyof Answers} R
 * @param {AbortController} job
 * @param {string} title
 * @param {R} route
 * @param {object} fields
 * @returns {Promise<Answers[R] | null>}
 */
async function watch(job, title, route, fields) {
  running.add(job);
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
    return await call(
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
  } catch (error) {
    if (!job.signal.aborted) complain(withLabNamed(error));
    return null;
  } finally {
    clearInterval(ticker);
    row.remove();
    running.delete(job);
  }
}
