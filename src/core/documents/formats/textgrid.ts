// The words of a Praat TextGrid.
import { InputError } from '../../input-error.js';
import type { ReadOptions } from '../read-options.js';
import { interleave, isSilence, stretchesOf } from '../stretches.js';
import type { Transcript } from '../transcript.js';
import { readTiers, type Tier } from './textgrid-tiers.js';

/** How the Montreal Forced Aligner names each speaker's tier. */
const SPEAKER_TIER = /^(.+) - words?$/i;

export function readTextGrid(text: string, { file, tier }: ReadOptions): Transcript {
  const tiers = readTiers(text, file);
  const chosen = tier === undefined ? wordTiers(tiers, file) : namedTiers(tiers, tier, file);
  const stretches = chosen.flatMap((each) => {
    const { name, labels } = each;
    const nameIsShared = chosen.some((other) => other !== each && other.name === name);
    const fullName = nameIsShared ? `${name} ${tiers.indexOf(each) + 1}` : name;
    const speaker = SPEAKER_TIER.exec(fullName)?.[1] ?? (chosen.length > 1 ? fullName : undefined);
    return stretchesOf(
      labels.filter((label) => !isSilence(label.text)).map((label) => ({ ...label, speaker })),
    );
  });
  return { stretches: interleave(stretches) };
}

function wordTiers(tiers: readonly Tier[], file?: string): readonly Tier[] {
  const intervalTiers = tiers.filter(({ kind }) => kind === 'interval');
  const named = intervalTiers.filter(({ name }) => /word/i.test(name));
  const candidates = named.length > 0 ? named : intervalTiers;
  const speakers = new Set(named.flatMap(({ name }) => SPEAKER_TIER.exec(name)?.[1] ?? []));
  if (candidates.length === 1 || (speakers.size > 0 && speakers.size === named.length)) return candidates;
  if (candidates.length === 0) throw new InputError('no interval tier to hold the words', { file });
  throw new InputError(`no clear word tier; ${howToChoose(tiers)}`, { file });
}

function namedTiers(tiers: readonly Tier[], choice: string, file?: string): Tier[] {
  const names = tiers.some(({ name }) => name === choice)
    ? [choice]
    : choice.split(',').map((name) => name.trim());
  const chosen = names.map((wanted) => {
    const [matches = []] = [
      tiers.filter(({ name }) => name === wanted),
      tiers.filter(({ name }, i) => name.toLowerCase() === wanted.toLowerCase() || String(i + 1) === wanted),
    ]
      .map((found) => found.filter(({ kind }) => kind === 'interval'))
      .filter((found) => found.length > 0);
    if (matches.length === 1) return matches[0];
    const problem = matches.length === 0 ? 'no interval tier is' : `${matches.length} tiers are`;
    throw new InputError(`${problem} called ${JSON.stringify(wanted)}; ${howToChoose(tiers)}`, { file });
  });
  return [...new Set(chosen)];
}

function howToChoose(tiers: readonly Tier[]): string {
  const list = tiers.flatMap(({ kind, name }, i) =>
    kind === 'interval' ? `${i + 1} ${JSON.stringify(name)}` : [],
  );
  return `choose by name or number with --tier: ${list.join(', ')}`;
}
