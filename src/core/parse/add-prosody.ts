// `--prosody`: measures each word in the recording, knowing the parser's sentences and fillers.
import { measureProsody, type WordToMeasure } from '../audio/prosody/word-prosody.js';
import type { SpeakerPhones } from '../documents/transcript.js';
import type { Segment } from '../segment/splitter.js';
import { isFiller, type Sentence } from './sentence.js';

export const wordsToMeasure = ({ words }: Sentence): WordToMeasure[] =>
  words.map((word) => ({ ...word, isFiller: isFiller(word) }));

/** Holds back every batch until the last, since a speaker's measures depend on all their speech. `phones` are read then. */
export async function* addProsody(
  source: AsyncIterable<Segment[]>,
  parse: (segments: readonly Segment[]) => Promise<readonly Sentence[]>,
  phones: readonly SpeakerPhones[],
): AsyncGenerator<Segment[]> {
  const batches: Segment[][] = [];
  const words: WordToMeasure[][] = [];
  for await (const batch of source) {
    batches.push(batch);
    if (batch.length > 0) for (const sentence of await parse(batch)) words.push(wordsToMeasure(sentence));
  }
  const { sentences } = measureProsody(
    batches.flat().map(({ track }, at) => ({ ...track, words: words[at] })),
    phones,
  );
  let next = 0;
  for (const batch of batches) yield batch.map((segment) => ({ ...segment, prosody: sentences[next++] }));
}
