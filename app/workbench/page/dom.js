// Building the page. Strings always become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} named ${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  fill(element, ...children);
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 */
export function button(label, action, classes = '') {
  const element = make('button', classes, ...[label].flat());
  element.addEventListener('click', () => action());
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} isPressed
 */
export function press(element, isPressed) {
  element.setAttribute('aria-pressed', String(isPressed));
  return element;
}

/**
 * @param {HTMLElement} list
 * @param {Element | undefined} current
 */
export function markCurrent(list, current) {
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  current?.setAttribute('aria-current', 'true');
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener('click', () => action());
}

/**
 * Fills a group of buttons anew, and keeps the keyboard's place in it.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const place = [...parent.children].findIndex((child) => child === document.activeElement);
  fill(parent, ...children);
  const successor = parent.children[Math.min(place, parent.children.length - 1)];
  if (successor instanceof HTMLElement) successor.focus();
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows, classes = '') {
  const head = make('tr', '', ...headings.map((heading) => make('th', '', heading)));
  return make('table', classes, make('thead', '', head), make('tbody', '', ...rows));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = make('a', '');
  link.href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
