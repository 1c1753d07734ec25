// A position as a link: #v=1&puzzle=...&geometry=...&moves=r1c2=4,r1c3-7. A browser never sends that part anywhere.

import { open, position } from './game.js';

const VERSION = '1';

export function linkToPosition() {
  const { puzzle, geometry, moves } = position();
  const fields = new URLSearchParams({ v: VERSION, puzzle, geometry, moves: moves.join(',') });
  return `${location.origin}/#${fields.toString().replaceAll('%3D', '=').replaceAll('%2C', ',')}`;
}

/** Returns whether the address had a link. It is then dropped, so that a reload keeps later moves. */
export async function openLink() {
  if (location.hash.length < 2) return false;
  const fields = new URLSearchParams(location.hash.slice(1));
  const moves = (fields.get('moves') ?? '').split(',').filter(Boolean);
  try {
    if (fields.get('v') !== VERSION) throw new Error(`this program reads links of version ${VERSION}`);
    await open({
      puzzle: fields.get('puzzle') ?? '',
      geometry: fields.get('geometry') ?? 'classic',
      turns: moves.map((move) => ({ moves: [move] })),
      cursor: moves.length,
      helped: moves.length > 0,
    });
  } catch (error) {
    throw new Error(`the link cannot be opened: ${error instanceof Error ? error.message : error}`);
  } finally {
    history.replaceState(null, '', location.pathname);
  }
  return true;
}
