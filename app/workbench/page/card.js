// The one card that tells, in the open panel, what the board is showing.

import { board, showScene } from './board.js';
import { button, byId, fill, make } from './dom.js';
import { on } from './events.js';
import { applyStep, noteHelp } from './game.js';
import { cancel } from './jobs.js';
import { settings } from './settings.js';
import { walkOf } from './walk.js';
import { countOf, partsOf, sentence, symbolOf, wordsOf } from './words.js';

/** @import { Child } from './dom.js' */
/** @import { Scene } from './board.js' */
/** @import { Outcome, Step, Verdict } from './types.js' */

/** @type {Record<Verdict, [string, string]>} */
const VERDICTS = {
  proved: ['good', '✓ proved by Z3'],
  searched: ['wary', 'last resort: searched, not proved'],
  refuted: ['bad', '✗ refuted by Z3'],
  unknown: ['wary', 'undecided in time'],
  skipped: ['', 'not checked'],
};

/** @type {Step | null} */
let shown = null;
let areDetailsOpen = false;

export const shownStep = () => shown;

/** @param {Step} step */
export const stands = (step) => step.check === 'proved' || step.check === 'searched';

/** @param {[string, string]} look Its class and its words. */
export const badge = ([kind, words]) => make('span', `badge ${kind}`, words);

/** @param {Verdict} verdict */
export const verdictBadge = (verdict) => badge(VERDICTS[verdict]);

/**
 * @param {Child[]} heading The title, and any badges.
 * @param {Child[]} body
 */
export const card = ([title, ...badges], ...body) =>
  make('article', 'card', make('div', 'row', make('h3', '', title), ...badges), ...body);

function emptySlots() {
  shown = null;
  for (const slot of document.querySelectorAll('.slot')) {
    if (slot.contains(document.activeElement)) byId('board').focus({ preventScroll: true });
    fill(slot);
  }
}

/** @param {Scene} scene */
export function clearCard(scene = {}) {
  emptySlots();
  showScene(scene);
}

/**
 * @param {HTMLElement} content
 * @param {Scene} scene
 */
export function showCard(content, scene = {}) {
  clearCard(scene);
  byId(settings.tab).querySelector('.slot')?.append(content);
  // Where the panel is below the board, scrolling to the card would hide the picture.
  if (matchMedia('(min-width: 821px)').matches) content.scrollIntoView({ block: 'nearest' });
}

/** @param {Step} step */
function details(step) {
  const closed = step.closed.length > 0 ? ' and uniqueness' : '';
  const lines = [
    ...step.truths.map((truth) => `one of ${truth.join(' ')}`),
    ...step.closed.map((entry) => `not all of ${entry.join(' ')}`),
  ];
  const premises = lines.length > 0 ? ` and premises: ${countOf(step.truths.length, 'truth')}${closed}` : '';
  const box = make(
    'details',
    '',
    make('summary', '', `Key${premises}`),
    make('div', 'key'),
    make('p', 'eureka', lines.join('\n')),
  );
  box.open = areDetailsOpen;
  box.addEventListener('toggle', () => (areDetailsOpen = box.open));
  return box;
}

/**
 * @param {Step} step
 * @param {{note?: string, labels?: Record<string, string>}} extras
 */
export function showStep(step, { note, labels } = {}) {
  noteHelp();
  const size = board.view?.size ?? 0;
  const words = wordsOf(step);
  const candidates = [step.place, step.remove, ...step.truths].flat();
  const model = step.counter_model?.length ? step.counter_model : undefined;
  showCard(
    card(
      [step.rule, verdictBadge(step.check)],
      make('p', 'words', words),
      step.reason && make('p', '', sentence(step.reason)),
      step.argument && walkOf(step.argument),
      step.eureka && !words.endsWith(step.eureka) && make('p', 'eureka', step.eureka),
      model && make('p', 'model', `Counter-model, ringed on the board: ${model.join(', ')}. These meet every premise.`),
      candidates.some((name) => partsOf(name).digit > 9) &&
        make('p', 'soft', `On the board, 10 is A${size > 10 ? `, up to ${size} as ${symbolOf(size)}` : ''}.`),
      note && make('p', 'soft', note),
      details(step),
      stands(step) &&
        make(
          'div',
          'row',
          button('Apply', () => applyStep(step)),
          button('Hide', clearCard, 'plain'),
        ),
    ),
    { step, labels, rings: model },
  );
  shown = step;
}

/**
 * What there is to know about the puzzle besides the steps.
 * @param {Outcome} outcome
 */
export function remarksOn({ status, reason, cut_short: cutShort }) {
  const remark = {
    solved: '',
    stuck: 'The chosen rules stall.',
    multiple: 'This position has several solutions, so only steps that hold in all of them are made.',
    none: `This position has no solution${reason ? `: ${reason}` : ''}.`,
    timeout: 'The time limit was reached.',
  }[status];
  const bounded = cutShort && status !== 'solved' ? ` A bound stopped ${countOf(cutShort.length, 'costly rule')}.` : '';
  return `${remark ?? ''}${bounded}`.trim();
}

/** @param {Outcome} outcome */
export function showNoStep(outcome) {
  if (outcome.status === 'none') noteHelp();
  const words = outcome.status === 'solved' ? 'The grid is full.' : remarksOn(outcome);
  showCard(
    card(
      ['No step'],
      make('p', '', outcome.status === 'multiple' || !words ? `The chosen rules find none here. ${words}` : words),
    ),
  );
}

export function startCard() {
  on('position', () => {
    cancel('position');
    emptySlots();
  });
  on('tab', () => {
    cancel('position');
    clearCard();
  });
}
