// From the stretches that a corpus marks to a label for each token.
import type { Span } from '../../core/tree/tree.js';
import { isFilledPause } from '../../core/tokenise/filled-pause.js';
import type { Example } from './example.js';

/** What is left out is unknown. */
export interface DisfluencySpans {
  readonly reparanda?: readonly Span[];
  /** Each runs from an interruption point to the end of the repair. */
  readonly repairs?: readonly Span[];
  readonly markers?: readonly Span[];
}

/** `isFiller` is null for a language whose fillers are not known. */
export function labelsOf(
  words: readonly string[],
  { reparanda, repairs, markers }: DisfluencySpans,
  isFiller: ((word: string) => boolean) | null = isFilledPause,
): Example['labels'] {
  const cover = (spans: readonly Span[]): number[] => {
    const flags = words.map(() => 0);
    for (const { start, end } of spans) flags.fill(1, start, end);
    return flags;
  };
  const filler = words.map((word) => Number(isFiller?.(word) ?? false));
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
      interruption: cover(
        reparanda.filter(({ start, end }) => end > start).map(({ end }) => ({ start: end - 1, end })),
      ),
    }),
    ...(repairs && { repair: cover(repairs.map(withoutInterregnum)) }),
  };
}
