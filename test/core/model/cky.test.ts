import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { cky, EDITED_COST } from '../../../src/core/model/cky.js';
import { seededRandom } from '../../../src/core/tensor/random.js';
import type { Span } from '../../../src/core/tree/tree.js';

/** Every set of nested spans that includes the whole sentence. */
function* allTrees(
  length: number,
  spans: Span[],
  chosen: Span[] = [{ start: 0, end: length }],
): Generator<Span[]> {
  if (spans.length === 0) return yield chosen;
  const [span, ...rest] = spans;
  yield* allTrees(length, rest, chosen);
  const crosses = (a: Span, b: Span) => a.start < b.start && b.start < a.end && a.end < b.end;
  if (!chosen.some((other) => crosses(span, other) || crosses(other, span)))
    yield* allTrees(length, rest, [...chosen, span]);
}

function scoreOf(tree: Span[], edited: boolean[], gain: (start: number, end: number) => number) {
  const inRepairs = tree.filter(({ start, end }) => edited.slice(start, end).every(Boolean));
  const outermost = inRepairs.filter(
    (span) =>
      !inRepairs.some((other) => other !== span && other.start <= span.start && span.end <= other.end),
  );
  const covered = outermost.reduce((sum, { start, end }) => sum + end - start, 0);
  if (covered < edited.filter(Boolean).length) return -Infinity;
  return tree.reduce((sum, { start, end }) => sum + gain(start, end), 0) - EDITED_COST * outermost.length;
}

test('CKY finds the tree that brute force finds, with exactly the given words under EDITED', async () => {
  const flags = fc.array(fc.boolean(), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.property(flags, fc.nat(), (edited, seed) => {
      const { length } = edited;
      const random = seededRandom(seed);
      const gains = Array.from({ length: 36 }, () => 2 * random() - 1);
      const gain = (start: number, end: number) => gains[6 * start + end];
      const spans = edited
        .flatMap((_, start) => edited.slice(start).map((_, size) => ({ start, end: start + size + 1 })))
        .filter(({ start, end }) => end - start < length);
      const best = [...allTrees(length, spans)].reduce(
        (most, tree) => Math.max(most, scoreOf(tree, edited, gain)),
        -Infinity,
      );

      const chosen = cky({ edited, gain });
      expect(scoreOf(chosen, edited, gain)).toBeCloseTo(best, 4);
      expect(
        edited.map((_, at) =>
          chosen.some(({ start, end, kind }) => kind === 'edited' && start <= at && at < end),
        ),
      ).toEqual(edited);
    }),
    { seed: 1, numRuns: 80 },
  );
});
