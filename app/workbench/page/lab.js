// The Rule lab: proving the rule in the editor, and trying it on the board.

import { board } from './board.js';
import { badge, card, clearCard, showStep } from './card.js';
import { button, byId, fill, make, onClick } from './dom.js';
import { ruleText, startEditor } from './editor.js';
import { on } from './events.js';
import { game, open, position } from './game.js';
import { cancel, run } from './jobs.js';
import { complain } from './notice.js';
import { settings } from './settings.js';
import { stepsByRule } from './step_list.js';
import { sentence, shortGeometry } from './words.js';

/** @import { About, Counterexample, Proof } from './types.js' */

/** @type {Record<Proof['verdict'], [string, string]>} */
const VERDICTS = {
  sound: ['good', '✓ sound'],
  unsound: ['bad', '✗ unsound'],
  vacuous: ['wary', 'vacuous'],
  unknown: ['wary', 'unknown'],
};

/**
 * @param {Counterexample} example
 * @param {string} geometry
 */
async function loadCounterexample({ puzzle, step, labels }, geometry) {
  const proofs = [...byId('proofs').children];
  await open({ puzzle, geometry, helped: true });
  fill(byId('proofs'), ...proofs);
  showStep(step, { labels });
}

/**
 * @param {Proof} proof
 * @param {string} geometry
 * @param {string} grids
 */
function proofCard({ title, verdict, reason, counterexample }, geometry, grids) {
  const words = {
    sound: `Z3 proved it for every position of ${grids}.`,
    unsound: `It fails in a position of ${grids}.`,
    vacuous: `No solvable position of ${grids} meets its conditions.`,
    unknown: `Neither proved nor refuted. ${sentence(reason ?? 'the time limit was reached')}`,
  }[verdict];
  const load =
    counterexample &&
    button('Load the counterexample', () => loadCounterexample(counterexample, geometry).catch(complain));
  return card(
    [title, badge(VERDICTS[verdict])],
    make('p', '', words),
    counterexample &&
      make(
        'details',
        '',
        make('summary', '', 'The solution that it breaks'),
        make('p', 'eureka', counterexample.solution),
      ),
    load && make('div', 'row', load),
  );
}

async function prove() {
  const size = board.view?.size;
  fill(byId('proofs'));
  const answer = await run('proof', 'Proving', 'prove', { rule_text: ruleText(), geometry: game.geometry, size });
  if (!answer) return;
  const grids = `${size}×${size} ${shortGeometry(answer.geometry)}`;
  fill(byId('proofs'), ...answer.proofs.map((proof) => proofCard(proof, answer.geometry, grids)));
}

async function match() {
  const listing = await run('position', 'Matching', 'steps', { ...position(), rules: 'text', rule_text: ruleText() });
  if (!listing) return;
  clearCard();
  fill(byId('matches'), stepsByRule(listing));
  byId('matches').querySelector('button')?.click();
}

/** Verdicts and matches belong to the text that they were found for. */
function forget() {
  cancel('proof');
  fill(byId('proofs'));
  fill(byId('matches'));
  if (settings.tab !== 'lab') return;
  cancel('position');
  if (byId('lab').querySelector('.slot .card')) clearCard();
}

/** @param {About} about */
export function startLab(about) {
  startEditor(about, forget);
  onClick('prove', prove);
  onClick('match', match);
  on('puzzle', () => fill(byId('proofs')));
  on('position', () => fill(byId('matches')));
}
