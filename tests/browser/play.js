import assert from 'node:assert/strict';

import { example, kempe } from './bench.js';
import { flow, MARKUP, NEARLY_DONE, PHONE } from './flow.js';

export const playFlows = [
  flow('enters, strikes, restores, highlights, undoes and redoes', async (bench) => {
    assert.equal(await bench.shown('r1c3'), '247');
    await bench.type('r1c3', 'Shift+Digit2');
    assert.equal(await bench.shown('r1c3'), '47');
    await bench.type('r1c2', '2', '7');
    assert.deepEqual([await bench.shown('r1c2'), await bench.shown('r1c3')], ['7', '4']);
    await bench.press('Delete');
    assert.equal(await bench.shown('r1c3'), '47', 'erasing gives back what the digit took, and not what was struck');
    await bench.press('Control+z');
    assert.equal(await bench.shown('r1c2'), '7');
    await bench.click('Redo');
    assert.equal(await bench.shown('r1c2'), '127');

    const side = (await bench.cell('r1c3').boundingBox())?.width ?? 0;
    await bench.cell('r1c3').click({ button: 'right', position: { x: side / 2, y: side / 5 } });
    assert.equal(await bench.shown('r1c3'), '247');
    await bench.type('r1c1', '9');
    assert.equal(await bench.shown('r1c1'), '3', 'a given stays');

    await bench.load('1...........4...');
    await bench.click('Highlight');
    await bench.click('1', '#digits');
    assert.equal(await bench.count('#board .highlight'), 1 + 8);
  }),

  flow('shows clashes, and finds the first mistake', async (bench) => {
    await bench.type('r1c2', '3');
    assert.deepEqual(await bench.signs('wrong'), ['r1c1', 'r1c2']);
    await bench.press('7');
    assert.deepEqual(await bench.signs('wrong'), []);
    await bench.type('r3c3', 'Shift+Digit8');
    await bench.type('r1c4', '9');
    await bench.click('Check');
    await bench.sees('.card', '8 was wrongly struck from r3c3');
    await bench.click('Restore it');
    await bench.click('Check');
    await bench.sees('.card', 'The 9 in r1c4 is wrong');
    assert.deepEqual(await bench.signs('wrong'), ['r1c4']);
    await bench.click('Erase it');
    await bench.click('Check');
    await bench.sees('.card', 'No mistake');
    await bench.load(NEARLY_DONE);
    assert.equal(await bench.count('.card'), 0, 'a new puzzle clears the old output');
  }),

  flow('congratulates after any move, with a chime that can be muted', async (bench) => {
    await bench.page.evaluate(() => {
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when = 0) {
        document.body.dataset.tones += '.';
        start.call(this, when);
      };
      document.body.dataset.tones = '';
    });
    const tones = () => bench.page.getAttribute('body', 'data-tones');
    await bench.load(NEARLY_DONE);
    await bench.type('r4c3', '2', 'ArrowRight', '2');
    assert.ok(await bench.page.isHidden('#congratulations'), 'a full grid with a clash is not solved');
    await bench.press('1');
    await bench.sees('#congratulations', 'Congratulations');
    assert.equal(await tones(), '....');
    await bench.click('Mute the chime');
    await bench.press('Control+z');
    assert.ok(await bench.page.isHidden('#congratulations'));
    await bench.press('Control+y');
    await bench.sees('#congratulations', 'Congratulations');
    assert.equal(await tones(), '....');
  }),

  flow('opens files and pasted text, and keeps bad text as text', async (bench) => {
    const buffer = Buffer.from(`\ufeff${NEARLY_DONE}\r\n123\r\n${example('closed-system.txt')}`, 'utf16le');
    await bench.changing(() => bench.page.setInputFiles('#file', { name: 'list.txt', mimeType: 'text/plain', buffer }));
    await bench.sees('#facts', '4×4');
    await bench.sees('#read-list', 'Line 2: 3 cells');
    await bench.page.getByRole('button', { name: 'Line 3' }).click();
    await bench.sees('#facts', '9×9');

    await bench.paste(example('16x16.txt'));
    await bench.type('r1c1', 'g');
    assert.equal(await bench.shown('r1c1'), 'G');

    await bench.page.selectOption('#geometry-choice', '');
    await bench.page.fill('#geometry', MARKUP);
    await bench.click('Load');
    await bench.sees('#notice', '<img');
    assert.equal(await bench.count('#notice img'), 0);
    assert.equal(await bench.shown('r1c1'), 'G', 'bad input leaves the board as it was');
  }),

  flow('generates a jigsaw to order', async (bench) => {
    await bench.page.selectOption('#geometry-choice', { label: 'Jigsaw' });
    await bench.page.selectOption('#level', 'singles');
    await bench.click('Generate');
    await bench.sees('#facts', 'jigsaw');
    await bench.click('Copy link');
    const link = new URLSearchParams(new URL(await bench.page.inputValue('#link')).hash.slice(1));
    const rated = kempe('rate', link.get('puzzle') ?? '', '--geometry', link.get('geometry') ?? '', '--scale', 'level');
    assert.equal(rated.level, 'singles');
  }),

  flow('shows the progress of long work, which blocks nothing, can be cancelled and has a limit', async (bench) => {
    await bench.page.selectOption('#geometry-choice', '4x4');
    await bench.page.selectOption('#level', 'search');
    await bench.click('Generate');
    await bench.sees('.job', 'Generating');
    await bench.type('r1c2', '7');
    assert.equal(await bench.shown('r1c2'), '7');
    const aborted = bench.page.waitForEvent('requestfailed', (request) => request.url().endsWith('generate'));
    await bench.click('Cancel');
    await aborted;
    await bench.page.locator('.job').waitFor({ state: 'detached' });

    await bench.tab('Solve');
    await bench.page.getByText('Rules:').click();
    await bench.page.fill('#timeout', '0.2');
    await bench.tab('Play');
    await bench.click('Generate');
    await bench.sees('#notice', 'The time limit was reached');
  }),

  flow('works by keyboard alone', async (bench) => {
    await bench.press('Tab', 'ArrowRight', 'Space', '1');
    await bench.sees('#spoken', 'r1c2: candidates 2 7');
    await bench.press('?');
    await bench.sees('.card', 'hint 1 of 3');
    await bench.press('.');
    await bench.sees('.card', 'proved by Z3');
    const focused = () => bench.page.evaluate(() => document.activeElement?.id);
    for (let presses = 0; (await focused()) !== 'tab-solve'; ++presses) {
      assert.ok(presses < 20, 'Tab reaches the panels');
      await bench.press('Tab');
    }
    await bench.press('ArrowRight');
    assert.ok(await bench.page.isVisible('#propose'));
    await bench.sees('#spoken', 'r1c2');
  }),

  flow(
    'works by touch on a dark phone',
    async (bench) => {
      const { page } = bench;
      await bench.cell('r1c2').tap();
      await page.locator('#digits').getByText('7').tap();
      await bench.cell('r1c3').tap();
      await page.getByRole('button', { name: 'Strike' }).tap();
      await page.locator('#digits').getByText('2').tap();
      assert.deepEqual([await bench.shown('r1c2'), await bench.shown('r1c3')], ['7', '4']);
      for (const name of ['Play', 'Solve', 'Propose', 'Rule lab', 'My times']) {
        await bench.tab(name);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, `${name} fits`);
      }
      const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
      assert.ok((await red()) < 64);
      await page.locator('#theme').tap();
      assert.ok((await red()) > 192);
    },
    { ...PHONE, colorScheme: 'dark' },
  ),
];
