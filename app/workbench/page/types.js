// The shapes of the API's answers. docs/workbench.md describes their fields.

/**
 * @typedef {'proved' | 'searched' | 'refuted' | 'unknown' | 'skipped'} Verdict
 * @typedef {{if?: string[], then: string[], truths?: number[], closed?: number[], uses?: number[], text: string}} Line
 * @typedef {{rule: string, text: string, eureka?: string, berthier?: string, place: string[], remove: string[],
 *   truths: string[][], closed: (string[] | {all: string[], unless: string[]})[], constraints?: number[],
 *   argument?: Line[], check: Verdict, reason?: string,
 *   counter_model?: string[]}} Step
 * @typedef {Step & {follows: 'conclusions' | 'nothing' | 'contradiction' | 'timeout', links?: string[][],
 *   link_names?: string[], links_smallest?: boolean, rank?: number}} Elimination
 * @typedef {{name: string, digit: number, given: boolean, candidates: number[], struck: number[]}} Cell
 * @typedef {{name: string, cells: string[]}} House
 * @typedef {{position: string, geometry: string, size: number, solved: boolean, clashes: string[], cells: Cell[],
 *   houses: House[], spots: [number, number][], svg: string, key: string, legend?: string,
 *   citable?: {place: number, name: string, cells: string[]}[]}} View
 * @typedef {{hard_steps: number, total: number, largest: number, optimal: boolean}} PathSummary
 * @typedef {{status: string, steps: Step[], reason?: string, cut_short?: string[], path?: PathSummary}} Outcome
 * @typedef {Outcome & {where?: {text: string, cells: string[]}}} Next
 * @typedef {Outcome & {found?: Record<string, number>}} Listing
 * @typedef {{rule: string, summary: string, groups: string[]}} Rule
 * @typedef {{most_seconds: number, fewest_for_fit: number, symmetries: string[], levels: string[], rules: Rule[],
 *   library: {rule: string, text: string}[]}} About
 * @typedef {{cell: string, filled: boolean, candidates: number[], count: number, chosen: number, qualifies: boolean,
 *   after: number[]}} WorksheetRow
 * @typedef {{kind: string, house: string, digits: number[], valid: boolean, reason: string, cells: string[],
 *   remove: string[], solves: string[], worksheet: WorksheetRow[], step: Step | null}} Worksheet
 * @typedef {{puzzle: string, solution: string, step: Step, labels: Record<string, string>}} Counterexample
 * @typedef {{title: string, verdict: 'sound' | 'unsound' | 'vacuous' | 'unknown', reason?: string,
 *   assumes_unique: boolean, counterexample?: Counterexample, spare?: string[], mends?: string[],
 *   spare_instead?: string[], spare_unknown?: string[], mended?: string | null, mends_cut_short?: boolean}} Proof
 * @typedef {{general: string, special: string, geometry: string, verdict: 'yes' | 'no' | 'unknown', reason?: string,
 *   missed?: Counterexample}} Subsumption
 * @typedef {{status: string, level: string | null, er: number | null, hardest: string | null, depth: number | null,
 *   human_seconds: number | null, human_interval?: [number, number], human_outside?: string[],
 *   unsupported?: Record<string, string>,
 *   w?: number | null, gw?: number | null, b?: number | null, bxb?: number | null}} Ratings
 * @typedef {{puzzle: string, geometry: string, constraints?: object[]}} Stated
 * @typedef {Stated & {alphabet?: string, warning?: string, line: number} | {error: string, line: number}} Entry
 */

/**
 * @typedef {object} Answers
 * @property {About} about
 * @property {{puzzles: Entry[], more: boolean}} read
 * @property {Stated & {seed: number}} generate
 * @property {View} view
 * @property {{status: string, move: string | null, reason?: string}} mistake
 * @property {Ratings} rate
 * @property {Next} next
 * @property {Listing} steps
 * @property {Outcome} solve
 * @property {Outcome & {smallest?: boolean, at_least?: number}} why
 * @property {Worksheet} claim
 * @property {Step} judge
 * @property {Elimination} eliminate
 * @property {{rules: string[]}} parse
 * @property {{geometry: string, proofs: Proof[]}} prove
 * @property {Subsumption} subsumes
 */

export {};
