// Cuts examples that are stretches of unpunctuated speech into sentences, as `parse` would.
import { WINDOW_CONTEXT_TOKENS, WINDOW_TOKENS, type SpeechModel } from '../core/model/analysis.js';
import mapValues from 'lodash-es/mapValues.js';
import range from 'lodash-es/range.js';
import { END_PROBABILITY } from '../core/segment/splitter.js';
import { STRIDE_TOKENS } from '../core/segment/windows.js';
import { isClitic } from '../core/tokenise/english.js';
import type { Example } from './corpora/example.js';

/** Each token's probability of ending a sentence, from overlapping windows. */
async function endProbabilities(model: SpeechModel, examples: readonly Example[]): Promise<number[][]> {
  const windows = examples.flatMap(({ tokens }, example) =>
    range(0, Math.max(1, tokens.length - 2 * WINDOW_CONTEXT_TOKENS), STRIDE_TOKENS).map((start) => ({
      example,
      start,
      tokens: tokens.slice(start, start + WINDOW_TOKENS),
      continues: start + WINDOW_TOKENS < tokens.length,
    })),
  );
  const probabilities = examples.map((): number[] => []);
  (await model.sentenceEnds(windows)).forEach((ends, index) => {
    const { example, start } = windows[index];
    for (let at = start === 0 ? 0 : WINDOW_CONTEXT_TOKENS; at < ends.length; at++)
      probabilities[example][start + at] = ends[at];
  });
  return probabilities;
}

/** Trees and questions belong to the old units, and are dropped. */
export async function resegment(model: SpeechModel, examples: readonly Example[]): Promise<Example[]> {
  const probabilities = await endProbabilities(model, examples);
  return examples.flatMap(({ id, conversation, speaker, tokens, labels, frames }, example) => {
    const ends = range(1, tokens.length + 1).filter(
      (end) =>
        end === tokens.length ||
        (probabilities[example][end - 1] >= END_PROBABILITY && !isClitic(tokens[end].text)),
    );
    return ends.map((end, index) => ({
      id: `${id}_${index + 1}`,
      conversation,
      speaker,
      frames,
      tokens: tokens.slice(ends[index - 1], end),
      labels: mapValues(labels, (values) => values?.slice(ends[index - 1], end)),
    }));
  });
}
