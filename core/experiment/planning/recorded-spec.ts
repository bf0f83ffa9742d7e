// A spec of an earlier release is a record of what was done. Run again, it gets today's method, and the result says so.
import { z } from 'zod';
import { cautioned, type Caution } from '../../cautions';
import { versioned, type Stored } from '../../stored';
import { resolveSpec, type Spec } from './spec';

/** Settings that are gone, with the value that is now the only way. */
const RETIRED = {
  duplicates: { title: 'Copies of a row', today: 'together', change: 'copies of a row stay in one fold' },
  sizeRule: { title: 'Automatic size', today: 'evidence', change: 'features are dropped only on evidence' },
};

/** What the first release did, where it had no setting. */
const FIRST_RELEASE = { duplicates: 'apart', sizeRule: 'half', repeats: 1, graphAdvice: false };

const unchanged = (old: Stored) => old;
const specFormat = versioned('spec', 'specVersion', [unchanged, unchanged]);

const retiredIn = (stated: Stored) =>
  Object.entries(RETIRED).filter(([name, { today }]) => (stated[name] ?? today) !== today);

/** The settings that a stored spec or a spec file states and that still exist, and what running them must say. */
export function todaysSettings(stored: Stored): { settings: Stored; cautions: Caution[] } {
  const stated = Object.entries(specFormat.upgrade(stored));
  const changes =
    stored.specVersion === 1
      ? [
          ...Object.values(RETIRED).map(({ change }) => change),
          'what they leave unsaid takes today’s defaults',
        ]
      : retiredIn(stored).map(([, { change }]) => change);
  return {
    settings: Object.fromEntries(stated.filter(([name]) => !(name in RETIRED))),
    cautions: cautioned(
      'earlier-method',
      changes.length > 0 &&
        `These settings are from an earlier release, and were run by today’s method, so the figures may differ from the ones that they gave then: ${changes.join('; ')}.`,
    ),
  };
}

/** For upgrades: the spec of a finished experiment as it ran, with what today's settings cannot say of it. */
export function specAsRun(stored: unknown): { spec: Spec; retiredSettings: [string, string][] } {
  const old = z.looseObject({}).parse(stored);
  const ran: Stored = old.specVersion === 1 ? { ...FIRST_RELEASE, ...old } : old;
  return {
    spec: resolveSpec(todaysSettings(ran).settings),
    retiredSettings: retiredIn(ran).map(([name, { title }]) => [title, String(ran[name])]),
  };
}

export const retiredSettings = z.array(z.tuple([z.string(), z.string()]));
