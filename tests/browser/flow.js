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
