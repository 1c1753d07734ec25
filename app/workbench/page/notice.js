// The box below the panels: the latest fault, and what there is to know about the puzzle that was just opened.

import { button, byId, fill, make } from './dom.js';
import { sentence } from './words.js';

let fault = '';
/** @type {string[]} */
let remarks = [];

function draw() {
  const box = byId('notice');
  const lines = [...remarks, fault].filter(Boolean).map((words) => make('p', '', sentence(words)));
  box.classList.toggle('bad', Boolean(fault));
  fill(box, ...(lines.length > 0 ? [make('div', '', ...lines), button('Close', clearNotice, 'plain')] : []));
}

export function clearNotice() {
  fault = '';
  remarks = [];
  draw();
}

/** @param {unknown} cause */
export function complain(cause) {
  fault = cause instanceof Error ? cause.message : String(cause);
  draw();
}

/** @param {string} words */
export function inform(words) {
  remarks.push(words);
  draw();
}
