// Whether the rule in the lab gives all the conclusions of another, and the other way round.

import { badge, card, reveal } from './card.js';
import { button, byId, fill, make, onClick, typed } from './dom.js';
import { drafts, labelOf } from './drafts.js';
import { ruleText } from './editor.js';
import { game } from './game.js';
import { run } from './jobs.js';
import { complain } from './notice.js';
import { gridWords, sizeOf } from './puzzle_line.js';
import { sentence } from './words.js';

/** @import { About, Counterexample, Subsumption } from './types.js' */
/** @typedef {(example: Counterexample, geometry: string) => Promise<void>} Load */

/** @type {Record<Subsumption['verdict'], [string, string]>} */
const ANSWERS = { yes: ['good', '✓ yes'], no: ['bad', '✗ no'], unknown: ['wary', 'unknown'] };

/**
 * @param {Subsumption} answer
 * @param {string} grids
 * @param {Load} load
 */
function answerCard({ general, special, verdict, reason, missed, geometry }, grids, load) {
  const words = {
    yes: `In every position of ${grids}, it gives each conclusion.`,
    no: `In a position of ${grids}, it misses a conclusion.`,
    unknown: `Neither proved nor refuted. ${sentence(reason ?? 'the time limit was reached')}`,
  }[verdict];
  const show = missed && button('Load the witness', () => load(missed, geometry).catch(complain));
  return card(
    [`${general} subsumes ${special}`, badge(ANSWERS[verdict])],
    make('p', '', words),
    show && make('div', 'row', show),
  );
}

/**
 * @param {About} about
 * @param {Load} load
 */
export function startComparing(about, load) {
  const choice = typed('other-rule', HTMLSelectElement);
  const list = () => {
    const chosen = choice.value;
    const own = drafts();
    fill(
      choice,
      ...own.map((each) => new Option(labelOf(each, own), each.text)),
      ...about.library.map(({ rule, text }) => new Option(rule, text)),
    );
    choice.value = chosen;
    if (choice.selectedIndex < 0) choice.selectedIndex = 0;
  };
  list();
  choice.addEventListener('focus', list);
  onClick('compare', async () => {
    const { puzzle, geometry } = game;
    fill(byId('proofs'));
    for (const [general, special] of [
      [ruleText(), choice.value],
      [choice.value, ruleText()],
    ]) {
      const answer = await run('proof', 'Comparing', 'subsumes', {
        general,
        special,
        geometry,
        size: sizeOf({ puzzle, geometry }),
      });
      if (!answer) return;
      const own = answerCard(answer, gridWords({ puzzle, geometry }), load);
      byId('proofs').append(own);
      reveal(own);
    }
  });
}
