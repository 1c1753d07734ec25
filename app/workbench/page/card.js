// The one card that tells, in the open panel, what the board is showing.

import { board, showScene } from './board.js';
import { button, byId, fill, make } from './dom.js';
import { on } from './events.js';
import { applyStep, noteHelp } from './game.js';
import { cancelPanels } from './jobs.js';
import { inLetters } from './letters.js';
import { settings } from './settings.js';
import { walkOf } from './walk.js';
import { countOf, sentence, wordsOf } from './words.js';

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

const isBesideBoard = () => matchMedia('(min-width: 821px)').matches;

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
 * Where the panel is below the board, it scrolls only as far as the verdict, to keep what it can of the picture.
 * @param {Element} content
 */
export function reveal(content) {
  const part = isBesideBoard() ? content : (content.querySelector('h3') ?? content);
  part.scrollIntoView({ block: 'nearest' });
}

/**
 * @param {HTMLElement} content
 * @param {Scene} scene
 */
export function showCard(content, scene = {}) {
  clearCard(scene);
  byId(settings.tab).querySelector('.slot')?.append(content);
  // From step to step of a solve, the picture matters more than the card.
  if (isBesideBoard() || settings.tab !== 'solve' || !scene.step) reveal(content);
}

/** @param {Step} step */
function details(step) {
  const closed = step.closed.length > 0 ? ' and uniqueness' : '';
  const cited = step.constraints?.length ? `, ${countOf(step.constraints.length, 'constraint')}` : '';
  const lines = [
    ...step.truths.map((truth) => `one of ${truth.join(' ')}`),
    ...(step.constraints ?? []).flatMap((own) => board.view?.citable?.find(({ place }) => place === own)?.name ?? []),
    ...step.closed.map((entry) =>
      'all' in entry
        ? `not all of ${entry.all.join(' ')}, unless one of ${entry.unless.join(' ')}`
        : `not all of ${entry.join(' ')}`,
    ),
  ];
  const premises = lines.length > 0 ? ` and premises: ${countOf(step.truths.length, 'truth')}${cited}${closed}` : '';
  const box = make(
    'details',
    '',
    make('summary', '', `Key${premises}`),
    make('div', 'key'),
    make('p', 'eureka', inLetters(lines.join('\n'))),
  );
  box.open = areDetailsOpen;
  box.addEventListener('toggle', () => (areDetailsOpen = box.open));
  return box;
}

/**
 * @param {Step} step
 * @param {{note?: string, onApply?: () => void}} extras
 */
export function showStep(step, { note, onApply } = {}) {
  noteHelp();
  const words = wordsOf(step);
  const apply = () => {
    onApply?.();
    applyStep(step);
  };
  const model = step.counter_model?.length ? step.counter_model : undefined;
  showCard(
    card(
      [step.rule, verdictBadge(step.check)],
      make('p', 'words', inLetters(words)),
      step.reason && make('p', '', sentence(inLetters(step.reason))),
      step.argument && walkOf(step.argument),
      step.eureka && !words.endsWith(step.eureka) && make('p', 'eureka', inLetters(step.eureka)),
      step.berthier && make('p', 'eureka', step.berthier),
      model &&
        make(
          'p',
          'model',
          `Counter-model, ringed on the board: ${inLetters(model.join(', '))}. These meet every premise.`,
        ),
      note && make('p', 'soft', note),
      details(step),
      stands(step) && make('div', 'row', button('Apply', apply), button('Hide', clearCard, 'plain')),
    ),
    { step, rings: model },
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
    none: `This position has no solution${reason ? `: ${inLetters(reason)}` : ''}.`,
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
      [outcome.status === 'timeout' ? 'No step was found in time' : 'No step'],
      make('p', '', outcome.status === 'multiple' || !words ? `The chosen rules find none here. ${words}` : words),
    ),
  );
}

export function startCard() {
  on('position', () => {
    cancelPanels();
    emptySlots();
  });
  on('tab', clearCard);
}
