import { writeElan } from '../elan.js';
import type { Writer } from '../writer.js';
import { type TierSentence, tiersBySpeaker, tierSentenceOf } from './sentence-tiers.js';
import { wholeDocument } from './whole-document.js';

export const writer: Writer<TierSentence> = {
  needsTrees: true,
  piece: tierSentenceOf,
  open: ({ audio }) =>
    wholeDocument((sentences) => {
      // ELAN has no tiers of points. A repair's type ends at its interruption point.
      const tiers = tiersBySpeaker(sentences).flatMap(({ speaker, main, further }) =>
        [...main, ...further].flatMap((tier) => ('points' in tier ? [] : { ...tier, participant: speaker })),
      );
      return writeElan(tiers, typeof audio === 'string' ? audio : undefined);
    }),
};
