// Usage: npx tsx bench/audio/evaluate.ts MODEL ends|edited|questions EXAMPLES…
// What times add to bare lower-case text, and what the CNN adds to times, with 95% paired bootstrap intervals.
import chunk from 'lodash-es/chunk.js';
import { pairedBootstrap } from '../../src/evaluation/bootstrap.js';
import type { Tally } from '../../src/evaluation/counts.js';
import { f1Of, sumTallies } from '../../src/evaluation/score.js';
import { joinFrames } from '../../src/core/audio/intervals.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import type { Example } from '../../src/training/corpora/example.js';
import { sidesOf } from '../../src/training/corpora/turns.js';
import { WINDOW_CONTEXT_TOKENS, WINDOW_TOKENS, type SpeechModel } from '../../src/core/model/analysis.js';
import { loadModel } from '../../src/node/load-model.js';
import { bare, standingAlone } from '../../src/training/dev-scores.js';

/** Neighbouring sentence ends are not independent, so they are resampled in blocks. */
const SENTENCES_PER_BLOCK = 10;

const withTimesAlone = (example: Example): Example => ({ ...example, frames: undefined });
const withTextAlone = (example: Example): Example => ({
  ...withTimesAlone(example),
  tokens: example.tokens.map((token) => ({ ...token, start: null, end: null })),
});

function tally(gold: readonly boolean[], predicted: readonly boolean[]): Tally {
  const count = (flags: readonly boolean[]): number => flags.filter(Boolean).length;
  return {
    matched: count(gold.map((flag, at) => flag && predicted[at])),
    gold: count(gold),
    predicted: count(predicted),
  };
}

/** Each speaker's words are one run, under overlapping windows as in `parse`. */
async function sentenceEnds(model: SpeechModel, examples: readonly Example[]): Promise<Tally[]> {
  const blocks: Tally[] = [];
  for (const side of sidesOf(examples).flat()) {
    const tokens = side.flatMap((example) => example.tokens);
    const frames = joinFrames(side.flatMap((example) => example.frames ?? []));
    const ends: boolean[] = [];
    while (ends.length < tokens.length) {
      const first = Math.max(0, ends.length - WINDOW_CONTEXT_TOKENS);
      const [found] = await model.sentenceEnds([
        { tokens: tokens.slice(first, first + WINDOW_TOKENS), frames },
      ]);
      const isLast = first + WINDOW_TOKENS >= tokens.length;
      for (const end of found.subarray(ends.length - first, isLast ? undefined : -WINDOW_CONTEXT_TOKENS))
        ends.push(end >= 0.5);
    }
    ends[ends.length - 1] = true;
    const sentences = side.map(({ tokens }) =>
      tally(
        tokens.map((_, at) => at === tokens.length - 1),
        ends.splice(0, tokens.length),
      ),
    );
    blocks.push(...chunk(sentences, SENTENCES_PER_BLOCK).map(sumTallies));
  }
  return blocks;
}

async function edited(model: SpeechModel, examples: readonly Example[]): Promise<Tally[]> {
  const analyses = await model.analyse(examples, { decoder: 'none' });
  return examples.map(({ labels }, index) =>
    tally((labels.reparandum ?? []).map(Boolean), analyses[index].edited),
  );
}

async function questions(model: SpeechModel, examples: readonly Example[]): Promise<Tally[]> {
  const analyses = await model.analyse(examples, { decoder: 'none' });
  return examples.map(({ question }, index) =>
    tally([question === 1], [analyses[index].questionProbability >= 0.5]),
  );
}

const [folder, measure, ...paths] = process.argv.slice(2);
const score = { ends: sentenceEnds, edited, questions }[measure];
if (!score) throw new Error('the measure is ends, edited or questions');
const model = await loadModel(folder);
const gain = (a: readonly Tally[], b: readonly Tally[]): string => {
  const { difference, interval } = pairedBootstrap(a, b);
  return `${difference.toFixed(1)} (${interval.map((bound) => bound.toFixed(1)).join(' to ')})`;
};
console.log('| examples | gold | text | + times | + CNN | from times | from the CNN | from both |');
for (const path of paths) {
  const examples = (await readExamples(path)).map(bare).map(standingAlone);
  const text = await score(model, examples.map(withTextAlone));
  const times = await score(model, examples.map(withTimesAlone));
  const audio = await score(model, examples);
  const scores = [text, times, audio].map((tallies) => f1Of(sumTallies(tallies)).toFixed(1));
  const cells = [
    path,
    sumTallies(text).gold,
    ...scores,
    gain(text, times),
    gain(times, audio),
    gain(text, audio),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
