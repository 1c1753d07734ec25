// Measures the time from a click on "Next step" to the frame that shows the step, through whole solves.
//   node tests/browser/latency.js PUZZLE...

import { launch } from './bench.js';

/** Runs in the page. The click applies the step that is shown, and asks for the next. */
async function timeSolve() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const isShown = () => document.querySelector('.slot .card') && document.querySelector('#board[aria-busy=false]');
  const times = [];
  do {
    const start = performance.now();
    document.getElementById('next')?.click();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => isShown() && resolve(observer.disconnect()));
      observer.observe(document.body, { attributes: true, childList: true, subtree: true });
    });
    await frame();
    times.push({ rule: document.querySelector('.card h3')?.textContent, milliseconds: performance.now() - start });
  } while (document.querySelector('.card .words'));
  return times.slice(0, -1);
}

const app = await launch();
const bench = await app.visit();
const times = [];
for (const puzzle of process.argv.slice(2)) {
  await bench.load(puzzle);
  await bench.tab('Solve');
  await bench.page.locator('.ratings').waitFor();
  times.push(...(await bench.page.evaluate(timeSolve)));
}
await app.close();

const sorted = times.sort((one, other) => one.milliseconds - other.milliseconds);
const at = (/** @type {number} */ share) => sorted[Math.ceil(share * sorted.length) - 1]?.milliseconds.toFixed(0);
const slow = sorted.filter(({ milliseconds }) => milliseconds > 100);
console.log(`${sorted.length} steps: median ${at(0.5)} ms, 95% within ${at(0.95)} ms, longest ${at(1)} ms`);
console.log(`${slow.length} over 100 ms: ${[...new Set(slow.map(({ rule }) => rule))].join(', ')}`);
