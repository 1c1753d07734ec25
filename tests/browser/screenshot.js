// Takes the picture of the documentation: node tests/browser/screenshot.js

import { launch, sourcePath } from './bench.js';

const app = await launch();
const bench = await app.visit({ viewport: { width: 1340, height: 840 } });
await bench.tab('Solve');
await bench.click('Solve to end');
await bench.page.locator('#path button', { hasText: 'closed-system' }).first().click();
await bench.page.locator('.ratings').waitFor();
await bench.settle();
await bench.page.mouse.move(0, 0);
await bench.page.screenshot({ path: sourcePath('docs/pictures/workbench.png') });
await app.close();
