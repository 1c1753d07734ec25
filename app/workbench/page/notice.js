import { button, byId, fill, make } from './dom.js';
import { sentence } from './words.js';

export function clearNotice() {
  fill(byId('notice'));
}

/** @param {unknown} fault */
export function complain(fault) {
  const words = sentence(fault instanceof Error ? fault.message : String(fault));
  fill(byId('notice'), make('p', '', words), button('Close', clearNotice, 'plain'));
}
