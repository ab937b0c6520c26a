// The phones that forced aligners write beside the words of a TextGrid.
import type { SpeakerPhones } from '../transcript.js';
import type { Label } from './textgrid-tiers.js';

/** A speaker's phones are the interval tier `SPEAKER - phones`, or else the only one named for phones. */
export function phonesOf(
  tiers: readonly { readonly name: string; readonly labels: readonly Label[] }[],
  speakers: Iterable<string | null>,
): SpeakerPhones[] {
  const named = tiers.filter(({ name }) => /phone|^MAU$/i.test(name));
  return [...speakers].flatMap((speaker) => {
    const own = speaker === null ? named : named.filter(({ name }) => name.startsWith(`${speaker} - `));
    if (own.length !== 1) return [];
    const spoken = own[0].labels.filter(({ text }) => text.trim() !== '');
    return { speaker, intervals: spoken.map(({ start, end }) => ({ start, end })) };
  });
}
