// Which rules the Solve panel uses, and how long any job may take.

import { button, byId, fill, press, refill, typed } from './dom.js';
import { ruleText } from './editor.js';
import { change, settings } from './settings.js';

/** @import { About, Rule } from './types.js' */

const field = typed('rules', HTMLInputElement);

/** @type {Rule[]} */
let known = [];

export const chosenRules = () => ({
  rules: settings.search ? settings.rules : `${settings.rules},-search`,
  rule_text: settings.useLab ? ruleText() : undefined,
});

/** @param {string} name */
export function summaryOf(name) {
  if (name === 'search') return 'no chosen rule applies, so only search is left';
  return known.find(({ rule }) => rule === name)?.summary ?? 'a rule from the lab';
}

/** The groups, and the rules that are in no group but `all`. */
const families = () => [
  ...new Set(['all', ...known.flatMap(({ rule, groups }) => (groups.length > 1 ? groups : rule))]),
];

/** @param {string} name */
function toggle(name) {
  const items = settings.rules.split(/[, ]+/).filter((item) => item && item !== 'all');
  const next = items.includes(name) ? items.filter((item) => item !== name) : [...items, name];
  field.value = name === 'all' ? name : next.join(',');
  readField();
}

function readField() {
  change({ rules: field.value.trim() || 'all' });
  draw();
}

function draw() {
  const items = settings.rules.split(/[, ]+/);
  byId('rules-summary').textContent = chosenRules().rules + (settings.useLab ? ", and the lab's" : '');
  refill(
    byId('rule-groups'),
    ...families().map((name) =>
      press(
        button(name, () => toggle(name)),
        items.includes(name),
      ),
    ),
  );
}

/**
 * @param {string} id
 * @param {'search' | 'useLab'} name
 */
function bindTick(id, name) {
  const tick = typed(id, HTMLInputElement);
  tick.checked = settings[name];
  tick.addEventListener('change', () => {
    change({ [name]: tick.checked });
    draw();
  });
}

/** @param {About} about */
export function startRuleChoice(about) {
  known = about.rules;
  field.value = settings.rules;
  field.addEventListener('input', readField);
  fill(byId('rule-names'), ...known.map(({ rule }) => new Option(rule)));
  bindTick('use-search', 'search');
  bindTick('use-lab', 'useLab');
  const limit = typed('timeout', HTMLInputElement);
  limit.max = String(about.most_seconds);
  limit.valueAsNumber = Math.min(settings.timeout, about.most_seconds);
  limit.addEventListener('change', () => {
    if (limit.reportValidity() && limit.value) change({ timeout: limit.valueAsNumber });
  });
  draw();
}
