import { byId } from './dom.js';
import { announce } from './events.js';
import { change, settings } from './settings.js';

const NAMES = ['play', 'solve', 'propose', 'lab', 'times'];

/** @param {string} name */
function draw(name) {
  for (const each of NAMES) {
    const tab = byId(`tab-${each}`);
    tab.setAttribute('aria-selected', String(each === name));
    tab.tabIndex = each === name ? 0 : -1;
    byId(each).hidden = each !== name;
  }
}

/** @param {string} name */
export function showTab(name) {
  if (name === settings.tab) return;
  change({ tab: name });
  draw(name);
  announce('tab');
}

export function startTabs() {
  if (!NAMES.includes(settings.tab)) change({ tab: 'play' });
  draw(settings.tab);
  NAMES.forEach((name, index) => {
    const tab = byId(`tab-${name}`);
    tab.addEventListener('click', () => showTab(name));
    tab.addEventListener('keydown', (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: (index + 1) % NAMES.length, Home: 0, End: -1 }[event.key];
      const next = place === undefined ? undefined : NAMES.at(place);
      if (!next) return;
      event.preventDefault();
      showTab(next);
      byId(`tab-${next}`).focus();
    });
  });
}
