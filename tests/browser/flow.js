/** @import { Bench, launch } from './bench.js' */

/**
 * @param {string} name
 * @param {(bench: Bench, app: Awaited<ReturnType<typeof launch>>) => Promise<void>} run
 * @param {import('playwright-core').BrowserContextOptions} options
 */
export const flow = (name, run, options = {}) => ({ name, run, options });

// A 4x4 whose blanks are r4c3 = 2 and r4c4 = 1.
export const NEARLY_DONE = '12343412214343..';
export const MARKUP = '<img src=x onerror=alert(1)>';
