// The words of a Praat TextGrid. A removed word leaves its interval empty, so that every boundary stays.
import { InputError } from '../../input-error.js';
import { DOUBLED_QUOTES, excerptOf } from '../excerpt.js';
import { ownListings, type Reading } from '../listing.js';
import type { ReadOptions } from '../read-options.js';
import { interleave, isSilence, stretchesOf } from '../stretches.js';
import { phonesOf } from './textgrid-phones.js';
import { type Label, readTiers } from './textgrid-tiers.js';
import { howToChoose, type NamedTier, namedTiers } from './tiers.js';

/** How the Montreal Forced Aligner names each speaker's tier. */
const SPEAKER_TIER = /^(.+) - words?$/i;

export function readTextGrid(text: string, { file, tier }: ReadOptions): Reading {
  const tiers = readTiers(text, file).flatMap(({ kind, name, labels }, position) =>
    kind === 'interval' ? { name, number: position + 1, labels: labels.filter(isSpeech) } : [],
  );
  const chosen = tier === undefined ? wordTiers(tiers, file) : namedTiers(tiers, tier, 'interval tier', file);
  const stretches = chosen.flatMap(({ name, number, labels }) => {
    const nameIsShared = chosen.some((other) => other.number !== number && other.name === name);
    const fullName = nameIsShared ? `${name} ${number}` : name;
    const speaker = SPEAKER_TIER.exec(fullName)?.[1] ?? (chosen.length > 1 ? fullName : undefined);
    return stretchesOf(labels.map((label) => ({ ...label, speaker, anchor: label.from })));
  });
  const phones = phonesOf(tiers, new Set(stretches.map(({ speaker = null }) => speaker)));
  return {
    stretches: interleave(stretches),
    ...(phones.length > 0 && { phones }),
    layout: () => ({
      listings: ownListings(
        chosen.flatMap(({ labels }) =>
          labels.map(({ from, to }) => excerptOf(text, from, to, DOUBLED_QUOTES)),
        ),
      ),
      escape: (inserted) => inserted.replaceAll('"', '""'),
    }),
  };
}

const isSpeech = ({ text }: Label): boolean => !isSilence(text);

function wordTiers<Tier extends NamedTier>(tiers: readonly Tier[], file?: string): readonly Tier[] {
  const named = tiers.filter(({ name }) => /word/i.test(name));
  const candidates = named.length > 0 ? named : tiers;
  const speakers = new Set(named.flatMap(({ name }) => SPEAKER_TIER.exec(name)?.[1] ?? []));
  if (candidates.length === 1 || (speakers.size > 0 && speakers.size === named.length)) return candidates;
  if (candidates.length === 0) throw new InputError('no interval tier to hold the words', { file });
  throw new InputError(`no clear word tier; ${howToChoose(tiers)}`, { file });
}
