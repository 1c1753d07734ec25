// What must be in sight, on a low screen and on a phone.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';

import { example, kempe } from './bench.js';
import { flow, PHONE } from './flow.js';

/** @import { Bench } from './bench.js' */

/**
 * Whether its middle is on the screen, with nothing over it.
 * @param {Bench} bench
 * @param {string} selector
 */
async function isInSight(bench, selector) {
  await bench.settle();
  return bench.page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

export const sightFlows = [
  flow(
    "keeps the slider and the step's title in sight on a low screen",
    async (bench) => {
      /** @type {import('../../app/workbench/page/types.js').Step[]} */
      const steps = kempe('solve', example('closed-system.txt')).steps;
      await bench.tab('Solve');
      await bench.click('Solve to end');
      await bench.sees('#scrub-place', /^1 of/);
      for (const place of [steps.findIndex((step) => step.closed.length > 0), 0]) {
        await bench.page.fill('#scrub', String(place));
        assert.ok(await isInSight(bench, '#scrub'), `the slider at ${place}`);
        assert.ok(await isInSight(bench, '.card h3'), `the title at ${place}`);
      }
    },
    { viewport: { width: 1366, height: 650 } },
  ),

  flow(
    'enlarges the board around the chosen cell on a phone',
    async (bench) => {
      await bench.cell('r9c9').tap();
      await bench.page.locator('#zoom').tap();
      assert.ok(await isInSight(bench, '.target[data-cell=r9c9]'));
      assert.ok(!(await isInSight(bench, '.target[data-cell=r1c1]')));
    },
    PHONE,
  ),

  flow(
    'pans the enlarged board without choosing another cell',
    async (bench) => {
      const { page } = bench;
      await bench.cell('r1c2').tap();
      await page.locator('#zoom').tap();
      const screen = await page.context().newCDPSession(page);
      for (const at of [300, 270, 240, 210, 180]) {
        const type = at === 300 ? 'touchStart' : 'touchMove';
        await screen.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: at, y: at }] });
      }
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await page.locator('#board').evaluate(
        (board) =>
          new Promise((resolve) => {
            const look = () => (board.scrollLeft > 0 ? resolve(null) : requestAnimationFrame(look));
            look();
          }),
      );
      assert.deepEqual(await bench.signs('cursor'), ['r1c2']);
    },
    PHONE,
  ),

  flow(
    "brings a claim's verdict onto a phone's screen",
    async (bench) => {
      await bench.tab('Propose');
      await bench.click('4', '#set-digits');
      await bench.page.locator('#claim-naked').evaluate((button) => button.scrollIntoView({ block: 'end' }));
      await bench.page.locator('#claim-naked').tap();
      await bench.sees('.card h3', 'Not valid');
      assert.ok(await isInSight(bench, '.card h3'));
    },
    PHONE,
  ),

  flow('highlights only filled cells while Candidates is unticked', async (bench) => {
    await bench.page.uncheck('#show-candidates');
    await bench.click('Highlight');
    await bench.click('1', '#digits');
    assert.deepEqual([await bench.count('#board .highlight'), await bench.count('#board .mark text')], [3, 0]);
    await bench.tab('Solve');
    await bench.click('Next step');
    await bench.sees('.card h3', 'hidden-single');
    assert.deepEqual([await bench.count('#board .highlight'), await bench.count('#board .mark text')], [3, 0]);
  }),

  flow('answers while idle connections stay open', async (bench) => {
    const { hostname, port } = new URL(bench.page.url());
    const idle = Array.from({ length: 100 }, () => connect(Number(port), hostname).resume());
    try {
      await Promise.all(idle.map((socket) => once(socket, 'connect')));
      await bench.page.evaluate(() => fetch('icon.svg').then(({ ok }) => ok));
      assert.equal(idle.filter((socket) => socket.readableEnded).length, 0, 'none had to be given up first');
    } finally {
      for (const socket of idle) socket.destroy();
    }
  }),
];
