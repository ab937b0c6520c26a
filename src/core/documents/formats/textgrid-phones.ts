// The phones that forced aligners write beside the words of a TextGrid.
import { isSilence } from '../stretches.js';
import { readTiers } from './textgrid-tiers.js';

type Phones = readonly { readonly start: number; readonly end: number }[];

/** A speaker's phones are the interval tier `SPEAKER - phones`, or else the only one named for phones. */
export function readPhones(text: string, file?: string): (speaker: string | null) => Phones {
  const tiers = readTiers(text, file).filter(
    ({ kind, name }) => kind === 'interval' && /phone|^MAU$/i.test(name),
  );
  return (speaker) => {
    const own = speaker === null ? tiers : tiers.filter(({ name }) => name.startsWith(`${speaker} - `));
    return own.length === 1 ? own[0].labels.filter(({ text }) => text.trim() !== '' && !isSilence(text)) : [];
  };
}
