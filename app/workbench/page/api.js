/** @import { Answers } from './types.js' */
/** @typedef {{progress: string, share?: number}} Progress */

export class ApiError extends Error {
  /** @param {{error: string, line?: number, column?: number}} fault */
  constructor(fault) {
    super(fault.error);
    this.line = fault.line;
    this.column = fault.column;
  }
}

export class NoAnswer extends Error {}

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

/**
 * Throws if there is no answer, or none but that the time ran out.
 * @template {keyof Answers} R
 * @param {R} route
 * @param {object} fields
 * @param {{signal?: AbortSignal, onProgress?: (report: Progress) => void}} options
 * @returns {Promise<Answers[R]>}
 */
export async function call(route, fields, { signal, onProgress } = {}) {
  let answer;
  try {
    const response = await fetch(`api/${route}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ ...fields, progress: Boolean(onProgress) }),
      signal,
    });
    for await (const line of response.body ? linesOf(response.body) : []) {
      const value = JSON.parse(line);
      if ('progress' in value) onProgress?.(value);
      else answer = value;
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  if (!answer) throw new NoAnswer('kempe does not answer. Is `kempe serve` still running?');
  if ('error' in answer) throw new ApiError(answer);
  if (answer.status === 'timeout' && Object.keys(answer).length === 1) {
    throw new Error('the time limit was reached. It can be raised under Solve, with the rules');
  }
  return answer;
}
