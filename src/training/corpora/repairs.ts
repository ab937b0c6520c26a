// From the stretches that a corpus marks to a label for each token.
import type { Span } from '../../core/tree/tree.js';
import { isFilledPause } from '../../core/tokenise/filled-pause.js';
import { plainEditingTermAt } from './editing-terms.js';
import type { Example } from './example.js';

/** What is left out is unknown. */
export interface DisfluencySpans {
  readonly reparanda?: readonly Span[];
  /** Each runs from an interruption point to the end of the repair. */
  readonly repairs?: readonly Span[];
  readonly markers?: readonly Span[];
  /** The default is those that follow a reparandum and can be nothing else. */
  readonly editingTerms?: readonly Span[];
}

/** Alone or at the edge of a sentence, these say something. Inside one they are hesitations. */
const HUM = /^(eh|ah|hmm|mm)$/;

/** `isFiller` is null for a language whose fillers are not known. */
export function labelsOf(
  words: readonly string[],
  { reparanda, repairs, markers, editingTerms }: DisfluencySpans,
  isFiller: ((word: string) => boolean) | null = isFilledPause,
): Example['labels'] {
  const cover = (spans: readonly Span[]): number[] => {
    const flags = words.map(() => 0);
    for (const { start, end } of spans) flags.fill(1, start, end);
    return flags;
  };
  const isHum = (word: string, index: number): boolean =>
    HUM.test(word) && index > 0 && index < words.length - 1 && !/^\d/.test(words[index - 1]);
  const filler = words.map((word, index) =>
    Number(isFiller !== null && (isFiller(word) || isHum(word, index))),
  );
  const marker = cover(markers ?? []).map((flag, index) => (filler[index] ? 0 : flag));
  // What is said between the interruption point and the repair belongs to neither side.
  const withoutInterregnum = ({ start, end }: Span): Span => {
    while (start < end && (filler[start] || marker[start])) start++;
    return { start, end };
  };
  return {
    ...(isFiller && { filler }),
    ...(markers && { marker }),
    ...(reparanda && {
      reparandum: cover(reparanda),
      editingTerm: cover(
        editingTerms ?? reparanda.flatMap(({ end }) => plainEditingTermAt(words, end) ?? []),
      ).map((flag, index) => (filler[index] ? 0 : flag)),
      interruption: cover(
        reparanda.filter(({ start, end }) => end > start).map(({ end }) => ({ start: end - 1, end })),
      ),
    }),
    ...(repairs && { repair: cover(repairs.map(withoutInterregnum)) }),
  };
}
