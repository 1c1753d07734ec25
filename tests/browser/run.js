// Drives each flow of the workbench in Chromium. `tests/browser/run WORDS...` runs those whose name has any of these.

import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';

import { launch } from './bench.js';
import { keptWorkFlows } from './kept_work.js';
import { keyFlows } from './keys.js';
import { labFlows } from './lab.js';
import { openingFlows } from './opening.js';
import { playFlows } from './play.js';
import { proposeFlows } from './propose.js';
import { releasedFlows } from './released.js';
import { sightFlows } from './sight.js';
import { solveFlows } from './solve.js';
import { storageFlows } from './storage.js';
import { timesFlows } from './times.js';
import { variantFlows } from './variants.js';
import { walkFlows } from './walk.js';
import { wordFlows } from './words.js';

const wanted = process.argv.slice(2);
const flows = [
  playFlows,
  keyFlows,
  openingFlows,
  storageFlows,
  keptWorkFlows,
  timesFlows,
  releasedFlows,
  solveFlows,
  walkFlows,
  proposeFlows,
  labFlows,
  wordFlows,
  sightFlows,
  variantFlows,
]
  .flat()
  .filter(({ name }) => wanted.length === 0 || wanted.some((words) => name.includes(words)));
assert.ok(flows.length > 0, `no flow has '${wanted.join("' or '")}' in its name`);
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
        await (ownWindow ? bench.page.context().close() : bench.page.unrouteAll({ behavior: 'ignoreErrors' }));
      }
    });
  }
});
