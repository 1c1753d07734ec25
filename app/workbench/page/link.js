// A position as a link: #v=1&puzzle=...&geometry=...&moves=r1c2=4,r1c3-7. A browser never sends that part anywhere.

import { call } from './api.js';
import { open, position } from './game.js';

const VERSION = '1';

export function linkToPosition() {
  const { puzzle, geometry, moves } = position();
  const fields = new URLSearchParams({ v: VERSION, puzzle, geometry, moves: moves.join(',') });
  return `${location.origin}/#${fields.toString().replaceAll('%3D', '=').replaceAll('%2C', ',')}`;
}

/**
 * The fields of each link in a line of text. A full stop after the moves ends a sentence.
 * @param {string} line
 */
export const linksIn = (line) =>
  [...line.matchAll(/#([\w%=&.,+*:;-]+)/g)]
    .map(([, fields = '']) => new URLSearchParams(fields.replace(/(moves=[^&.:;]*)[.:;]+$/, '$1')))
    .filter((fields) => fields.has('v') && fields.has('puzzle'));

/** @param {URLSearchParams} fields */
export async function openLink(fields) {
  const moves = (fields.get('moves') ?? '').split(',').filter(Boolean);
  try {
    if (fields.get('v') !== VERSION) throw new Error(`this program reads links of version ${VERSION}`);
    // A link that was written by hand may have any format.
    const written = { puzzle: fields.get('puzzle') ?? '', geometry: fields.get('geometry') ?? 'classic' };
    const view = await call('view', written);
    await open({
      puzzle: view.position,
      geometry: view.geometry,
      turns: moves.map((move) => ({ moves: [move] })),
      cursor: moves.length,
      source: moves.length > 0 ? 'link' : '',
    });
  } catch (error) {
    throw new Error(`the link cannot be opened: ${error instanceof Error ? error.message : error}`);
  }
}

/** Returns whether the address had a link. It is then dropped, so that a reload keeps later moves. */
export async function openAddress() {
  if (location.hash.length < 2) return false;
  try {
    await openLink(new URLSearchParams(location.hash.slice(1)));
  } finally {
    history.replaceState(null, '', location.pathname);
  }
  return true;
}
