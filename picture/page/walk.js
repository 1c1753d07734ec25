// Lets the reader walk through each argument of the page. A picture holds all of its lines, as layers.

/**
 * @param {string} ranges As in "0 3-7".
 * @param {number} line
 */
const includes = (ranges, line) =>
  ranges.split(' ').some((range) => {
    const [first, last = first] = range.split('-');
    return line >= Number(first) && Number(last) >= line;
  });

/** @param {HTMLElement} list */
function makeWalkable(list) {
  const items = [...list.querySelectorAll('li')];
  const place = document.createElement('small');
  let current = 0; // the whole step

  /** @param {number} line */
  function show(line) {
    current = Math.max(0, Math.min(line, items.length));
    for (const layer of list.closest('article')?.querySelectorAll('.layer') ?? []) {
      layer.classList.toggle('shown', includes(layer.getAttribute('data-lines') ?? '', current));
    }
    const item = items[current - 1];
    const uses = item?.dataset.uses?.split(', ').map(Number) ?? [];
    for (const [index, each] of items.entries()) {
      each.classList.toggle('used', uses.includes(index + 1));
      each.ariaCurrent = each === item ? 'step' : null;
    }
    place.textContent = item ? `line ${current} of ${items.length}` : 'Click a line, then use the arrow keys.';
    if (item) list.scrollTop = item.offsetTop + item.offsetHeight - 0.75 * list.clientHeight;
  }

  /**
   * @param {string} label
   * @param {() => number} line
   */
  function button(label, line) {
    const element = document.createElement('button');
    element.textContent = label;
    element.addEventListener('click', () => show(line()));
    return element;
  }

  const bar = document.createElement('div');
  bar.className = 'walk';
  place.ariaLive = 'polite';
  bar.append(
    button('Whole step', () => 0),
    button('Back', () => current - 1),
    button('Next line', () => current + 1),
    place,
  );
  list.before(bar);
  list.tabIndex = 0;
  for (const [index, item] of items.entries()) {
    item.addEventListener('click', () => {
      const top = list.scrollTop; // the line stays under the pointer
      show(index + 1);
      list.scrollTop = top;
    });
  }
  list.parentElement?.addEventListener('keydown', (event) => {
    const line = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: items.length }[event.key];
    if (line === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(line);
  });
  show(0);
}

for (const list of document.querySelectorAll('ol')) makeWalkable(list);
