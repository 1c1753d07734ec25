// The Rule lab: proving the rule in the editor, and trying it on the board.

import { badge, card, clearCard, reveal, showStep } from './card.js';
import { startComparing } from './compare.js';
import { button, byId, fill, make, onClick } from './dom.js';
import { ruleText, setRuleText, startEditor } from './editor.js';
import { on } from './events.js';
import { game, open, position } from './game.js';
import { cancel, run } from './jobs.js';
import { complain } from './notice.js';
import { gridWords, sizeOf } from './puzzle_line.js';
import { savedGames } from './saved_games.js';
import { settings } from './settings.js';
import { stepsByRule } from './step_list.js';
import { sentence } from './words.js';

/** @import { Game } from './saved_games.js' */
/** @import { About, Counterexample, Proof } from './types.js' */

/** @type {Record<Proof['verdict'], [string, string]>} */
const VERDICTS = {
  sound: ['good', '✓ sound'],
  unsound: ['bad', '✗ unsound'],
  vacuous: ['wary', 'vacuous'],
  unknown: ['wary', 'unknown'],
};

/** @param {Partial<Game>} fields */
async function openKeepingProofs(fields) {
  const proofs = [...byId('proofs').children];
  await open(fields);
  fill(byId('proofs'), ...proofs);
}

/**
 * @param {Counterexample} example
 * @param {string} geometry
 */
async function loadCounterexample({ puzzle, step, labels }, geometry) {
  await openKeepingProofs({ puzzle, geometry, labels, source: 'lab' });
  showStep(step);
}

const ownGame = () => savedGames().find(({ source }) => source !== 'lab');

/**
 * @param {string} heading
 * @param {string[]} conditions
 */
const conditionList = (heading, conditions = []) =>
  conditions.length > 0 ? [make('p', '', heading), ...conditions.map((each) => make('p', 'eureka', each))] : [];

/** @param {Proof} proof */
function spareList({ spare, spare_instead: instead, spare_unknown: unknown }) {
  const parts = [
    ...conditionList('It stays sound without all of:', spare),
    ...conditionList('Or else without one of:', instead),
    ...conditionList('It is not known whether it needs:', unknown),
  ];
  return parts.length > 0 ? parts : [make('p', '', 'It needs every condition.')];
}

/**
 * What the rule can spare or what would mend it, or else the button that asks for that.
 * @param {Proof} proof
 */
function advice(proof) {
  const { verdict, spare, mends, mended } = proof;
  if (verdict === 'sound') {
    if (spare) return spareList(proof);
    return [
      make(
        'div',
        'row',
        button('Spare conditions', () => prove({ spare: true })),
      ),
    ];
  }
  if (verdict !== 'unsound') return [];
  if (!mends)
    return [
      make(
        'div',
        'row',
        button('Mend', () => prove({ mend: true })),
      ),
    ];
  return [
    ...conditionList('It is sound with any one of:', mends),
    mends.length === 0 && make('p', '', 'No one condition was found that mends it.'),
    proof.mends_cut_short && make('p', 'soft', 'The time limit ended the search.'),
    ...(mended
      ? [
          make(
            'div',
            'row',
            button('Use the first', () => setRuleText(mended)),
          ),
        ]
      : []),
  ];
}

/**
 * @param {Proof} proof
 * @param {string} geometry
 * @param {string} grids
 */
function proofCard(proof, geometry, grids) {
  const { title, verdict, reason, counterexample, assumes_unique: assumesUnique } = proof;
  const unique = `the puzzles of ${grids} that have exactly one solution`;
  const words = {
    sound: `It is proved ${assumesUnique ? `only for ${unique}, as it assumes` : `for every position of ${grids}`}.`,
    unsound: `It fails in a position of ${grids}.`,
    vacuous: `No solvable position of ${assumesUnique ? unique : grids} meets its conditions with something to conclude.`,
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
    ...advice(proof),
  );
}

/** @param {{spare?: boolean, mend?: boolean}} more */
async function prove(more = {}) {
  const { puzzle, geometry } = game;
  fill(byId('proofs'));
  const answer = await run('proof', 'Proving', 'prove', {
    rule_text: ruleText(),
    geometry,
    size: sizeOf({ puzzle, geometry }),
    ...more,
  });
  if (!answer) return;
  const grids = gridWords({ puzzle, geometry });
  const cards = answer.proofs.map((proof) => proofCard(proof, answer.geometry, grids));
  fill(byId('proofs'), ...cards);
  if (cards[0]) reveal(cards[0]);
}

async function match() {
  const listing = await run('panel', 'Matching', 'steps', { ...position(), rules: 'text', rule_text: ruleText() });
  if (!listing) return;
  clearCard();
  fill(byId('matches'), stepsByRule(listing));
  byId('matches').querySelector('button')?.click();
}

/** Verdicts and matches belong to the text that they were found for. A counterexample stays, to mend the rule by. */
function forget() {
  const hadMatches = byId('matches').hasChildNodes();
  cancel('proof');
  fill(byId('proofs'));
  fill(byId('matches'));
  if (settings.tab !== 'lab') return;
  cancel('panel');
  if (hadMatches) clearCard();
}

/** @param {About} about */
export function startLab(about) {
  startEditor(about, forget);
  startComparing(about, loadCounterexample);
  onClick('prove', () => prove());
  onClick('match', match);
  onClick('leave-example', () => {
    const own = ownGame();
    if (own) openKeepingProofs(own).catch(complain);
  });
  on('puzzle', () => {
    fill(byId('proofs'));
    byId('example-box').hidden = game.source !== 'lab' || !ownGame();
  });
  on('position', () => fill(byId('matches')));
}
