// node iss.js FOLDER FILE counts each line of FILE to two solutions with the Interactive Sudoku Solver in FOLDER, and
// prints the solution of each that has just one.

import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const [folder, file = ''] = process.argv.slice(2);
const { runSolve } = await import(pathToFileURL(`${folder}/tools/lib/solver_analysis.js`).href);
for (const input of readFileSync(file, 'utf8').trim().split('\n')) {
  const result = runSolve({ input }, { maxSolutions: 2 });
  console.log(result.counters.solutions === 1 ? result.solution : result.status);
}
