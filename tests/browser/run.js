// Drives each flow of the workbench in Chromium. `tests/browser/run [WORDS]` runs those whose name has the words.

import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';

import { launch } from './bench.js';
import { labFlows } from './lab.js';
import { playFlows } from './play.js';
import { proposeFlows } from './propose.js';
import { releasedFlows } from './released.js';
import { solveFlows } from './solve.js';
import { storageFlows } from './storage.js';
import { walkFlows } from './walk.js';

const wanted = process.argv[2] ?? '';
const flows = [playFlows, storageFlows, releasedFlows, solveFlows, walkFlows, proposeFlows, labFlows]
  .flat()
  .filter(({ name }) => name.includes(wanted));
assert.ok(flows.length > 0, `no flow has '${wanted}' in its name`);
const app = await launch();
const shared = await app.visit();

describe('the workbench', () => {
  after(() => app.close());
  for (const { name, ownWindow, run } of flows) {
    it(name, async () => {
      const bench = ownWindow ? await app.visit(ownWindow) : shared;
      try {
        if (!ownWindow) await bench.openAfresh(app.url);
        await run(bench);
        assert.deepEqual(bench.faults, []);
      } finally {
        bench.faults.length = 0;
        if (ownWindow) await bench.page.context().close();
      }
    });
  }
});
