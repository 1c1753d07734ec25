/** @import { Bench } from './bench.js' */

/**
 * @param {string} name
 * @param {(bench: Bench) => Promise<void>} run
 * @param {import('playwright-core').BrowserContextOptions} [ownWindow] For a flow that cannot share the usual one.
 */
export const flow = (name, run, ownWindow) => ({ name, run, ownWindow });

// A 4x4 whose blanks are r4c3 = 2 and r4c4 = 1.
export const NEARLY_DONE = '12343412214343..';
export const MARKUP = '<img src=x onerror=alert(1)>';
// Its blanks are 1 2 over 2 1, or the other way round.
export const SEVERAL = '..343412..434321';
export const SIX = '123456456123231564564231312645645312';
// It forgets that the two cells must differ.
export const WRONG_PAIR = `rule my-pair
  house h
  cell a, b
  digits[2] ds
  when a + b within h and candidates(a + b) within ds
  then remove ds from h - {a, b}`;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
