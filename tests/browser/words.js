// The page says no more than is known, and in the user's terms.

import assert from 'node:assert/strict';

import { example, kempe } from './bench.js';
import { flow, NEARLY_DONE, SIX, WRONG_PAIR } from './flow.js';

export const wordFlows = [
  flow('says that a proof under `assume unique` holds only for puzzles with one solution', async (bench) => {
    await bench.load(NEARLY_DONE);
    await bench.tab('Rule lab');
    await bench.page.selectOption('#library', 'unique-rectangle-1');
    await bench.click('Prove');
    await bench.sees('#proofs', 'only for the puzzles of 4×4 classic that have exactly one solution');
    assert.doesNotMatch((await bench.page.textContent('#proofs')) ?? '', /every position/);
  }),

  flow('says that time ran out, wherever an answer is cut short', async (bench) => {
    const steps = kempe('solve', example('closed-system.txt')).steps.slice(0, 2);
    const cutShort = (/** @type {string} */ route, fields = {}) =>
      bench.answer(route, { status: 'timeout', steps: [], ...fields });
    await bench.tab('Solve');
    await bench.cell('r1c2').click();
    await cutShort('why');
    await bench.click('Why r1c2=7?');
    await bench.sees('.card h3', 'r1c2=7 was not decided in time');
    await cutShort('next');
    await bench.click('Hint');
    await bench.sees('.card h3', 'No step was found in time');
    await cutShort('steps', { steps: steps.slice(0, 1), found: { [steps[0].rule]: 1 } });
    await bench.click('All steps');
    await bench.sees('#open-steps', 'The time limit was reached. The list is not whole: 1 step so far');
    await cutShort('solve', { steps });
    await bench.click('Solve to end');
    await bench.click('Apply');
    await bench.sees('#path-box:visible', /2 of 2\s*The time limit was reached, so the path stops short/);
    assert.ok(await bench.page.isVisible('#path-cut'));
    await bench.click('Solve to end');
    await bench.page.locator('#path-cut').waitFor({ state: 'hidden' });
    await bench.tab('Rule lab');
    await cutShort('steps', { found: {} });
    await bench.click('Matches');
    await bench.sees('#matches', 'The list is not whole');
  }),

  flow('names a grid by its size, and not by its blocks', async (bench) => {
    await bench.page.selectOption('#geometry-choice', '2x3');
    await bench.load(`.${SIX.slice(1)}`);
    await bench.type('r1c1', '1');
    await bench.tab('Rule lab');
    await bench.page.fill('#rule-text', WRONG_PAIR);
    await bench.click('Prove');
    await bench.sees('#proofs', 'a position of 6×6 classic.');
    await bench.tab('My times');
    await bench.sees('#exports', '1 solve, 6×6 classic');
    await bench.tab('Play');
    await bench.page.selectOption('#geometry-choice', '');
    await bench.page.fill('#geometry', '3x2');
    await bench.load('.'.repeat(36));
    await bench.sees('#facts', '6×6 with 3×2 blocks');
    await bench.page.getByText('Earlier puzzles').click();
    await bench.sees('#recent', '6×6 classic, solved');
  }),

  flow('writes the digits of a large grid as the board does, and leaves other numbers', async (bench) => {
    const { page } = bench;
    /** @type {import('../../app/workbench/page/types.js').Step[]} */
    const steps = kempe('steps', example('16x16.txt'), '--rules', 'hidden-single').steps;
    const step = steps.find(({ text }) => /^In \w+ 1\d, 1\d fits only in/.test(text));
    const [, house, digit, cell = ''] = /^In (\w+ \d+), (\d+) fits only in (\w+)/.exec(step?.text ?? '') ?? [];
    const letter = Number(digit).toString(36).toUpperCase();
    await bench.load(example('16x16.txt'));
    await bench.tab('Solve');
    await bench.answer('steps', { status: 'open', steps: [step, ...steps], found: {} });
    await bench.click('All steps');
    await bench.sees('.card .words', `In ${house}, ${letter} fits only in ${cell}`);
    await bench.cell(cell).click();
    await bench.tab('Propose');
    await bench.click('Any truths');
    await bench.press(letter.toLowerCase());
    await bench.sees('#truth-offers', new RegExp(`${letter} in row.*place ${cell}=${letter}`));
    assert.doesNotMatch((await page.textContent('.panels')) ?? '', /[=≠]1[0-6](?!\d)/);

    const samples = {
      'In rows 2, 10 and 12, 11 fits only in columns 13 or 14: remove 10 and 11 from r12c16.':
        'In rows 2, 10 and 12, B fits only in columns 13 or 14: remove A and B from r12c16.',
      'The 12 cells of block 12 hold 12s; the 16 of row 16 (line 10).':
        'The 12 cells of block 12 hold Cs; the G of row 16 (line 10).',
      'with d10 = 10, c_12 = r1c12, ds = {11, 12}, b = band 10, s = stack 11':
        'with d10 = A, c_12 = r1c12, ds = {B, C}, b = band 10, s = stack 11',
      '(10=12)r10c11 - (12)r10c12 => r1c1<>16': '(A=C)r10c11 - (C)r10c12 => r1c1<>G',
    };
    const written = await page.evaluate(
      async ([module, texts]) => {
        const { inLetters } = await import(module);
        return texts.map((text) => inLetters(text));
      },
      /** @type {const} */ (['./letters.js', Object.keys(samples)]),
    );
    assert.deepEqual(written, Object.values(samples));
  }),

  flow("names the lab when its rule's error stops a step", async (bench) => {
    await bench.tab('Rule lab');
    await bench.page.fill('#rule-text', WRONG_PAIR.replace('remove ds', 'remove digs'));
    await bench.tab('Solve');
    await bench.page.getByText('Rules:').click();
    await bench.page.check('#use-lab');
    await bench.click('Next step');
    await bench.sees('#notice', /Rule lab has an error: line 6, column 15.*untick/);
  }),

  flow('tells drafts of one name apart', async (bench) => {
    const { page } = bench;
    await bench.tab('Rule lab');
    for (const remark of ['# first', '# second']) {
      await page.selectOption('#library', 'x-wing');
      await page.fill('#rule-text', `${await page.inputValue('#rule-text')}\n${remark}`);
    }
    const [second = '', first = ''] = await page.locator('#drafts option').allTextContents();
    assert.match(first, /^x-wing \(draft 1, .*# first$/);
    assert.match(second, /^x-wing \(draft 2, .*# second$/);
  }),

  flow("keeps a counterexample's labels while the rule is mended and the position played", async (bench) => {
    await bench.load(NEARLY_DONE);
    await bench.tab('Rule lab');
    await bench.page.fill('#rule-text', WRONG_PAIR);
    await bench.click('Prove');
    await bench.changing(() => bench.click('Load the counterexample'));
    await bench.page.locator('#rule-text').press('Space');
    assert.equal(await bench.count('#board .label'), 1);
    const removal = (await bench.signs('remove'))[0] ?? '';
    await bench.type(removal.slice(0, 4), removal.slice(-1));
    await bench.reload();
    assert.equal(await bench.count('#board .label'), 1);
    await bench.load(NEARLY_DONE);
    assert.equal(await bench.count('#board .label'), 0);
  }),
];
