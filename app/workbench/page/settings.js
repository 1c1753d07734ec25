import { isLike, load, save } from './storage.js';

const KEY = 'kempe.settings';

const DEFAULTS = {
  theme: '', // that of the system
  muted: false,
  candidates: true,
  tab: 'play',
  rules: 'all',
  search: true,
  useLab: false,
  timeout: 60,
};

/** A setting that was saved with another type, or not at all, has its default. */
function stored() {
  const saved = load(KEY, (value) => isLike(value, {})) ?? {};
  const isUsable = (/** @type {[string, unknown]} */ [name, value]) =>
    typeof value === typeof Reflect.get(DEFAULTS, name);
  return Object.fromEntries(Object.entries(saved).filter(isUsable));
}

/** @type {Readonly<typeof DEFAULTS>} */
export const settings = { ...DEFAULTS, ...stored() };

/** @param {Partial<typeof DEFAULTS>} changes */
export function change(changes) {
  Object.assign(settings, changes);
  save(KEY, { ...stored(), ...changes });
}
