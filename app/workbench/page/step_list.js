import { remarksOn, showStep } from './card.js';
import { button, make, markCurrent } from './dom.js';
import { conclusionsOf } from './letters.js';
import { countOf } from './words.js';

/** @import { Listing, Step } from './types.js' */

/**
 * The steps that are open in a position, by rule.
 * @param {Listing} listing
 */
export function stepsByRule(listing) {
  const box = make('div', 'list found');
  const row = (/** @type {Step} */ step) => {
    const size = make(
      'span',
      step.check === 'proved' ? '' : 'searched',
      step.check === 'proved' ? countOf(step.truths.length, 'truth') : step.check,
    );
    const element = button([size, make('span', '', conclusionsOf(step))], () => {
      markCurrent(box, element);
      showStep(step);
    });
    return element;
  };
  const total = Object.values(listing.found ?? {}).reduce((sum, count) => sum + count, 0);
  for (const rule of new Set(listing.steps.map((step) => step.rule))) {
    const steps = listing.steps.filter((step) => step.rule === rule);
    const found = listing.found?.[rule] ?? steps.length;
    const count = found > steps.length ? `the first ${steps.length} of ${found}` : String(found);
    const summary = make('summary', '', rule, make('span', 'soft', ` · ${count}`));
    const group = make('details', '', summary, ...steps.map(row));
    group.open = box.children.length === 0;
    box.append(group);
  }
  const tally =
    listing.status === 'timeout'
      ? make('p', 'warning', `${remarksOn(listing)} The list is not whole: ${countOf(total, 'step')} so far.`)
      : make('p', 'soft', `${countOf(total, 'step')} in this position. ${remarksOn(listing)}`);
  return make('div', 'stack', tally, box);
}
