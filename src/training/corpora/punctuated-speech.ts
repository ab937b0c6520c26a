// Transcripts that have capitals and punctuation but no other labels: the marks say where sentences end and which ask.
import type { Word } from '../../core/documents/transcript.js';
import type { Example } from './example.js';
import { sentenceOfWords } from './word-sentence.js';

const isInitialOrTitle = (word: string): boolean =>
  /^([A-HJ-Z]|mrs?|ms|dr|st|mister|missus|saint|(\p{L}\.)+\p{L})\.$/iu.test(word);

const endsSentence = ({ word }: Word): boolean =>
  /(?<!\.)[.?!]["'’”)]*$/.test(word) && !isInitialOrTitle(word);

export const isFinished = (sentence: readonly Word[]): boolean => endsSentence(sentence[sentence.length - 1]);

/** The last sentence may lack its closing mark. */
export function splitSentences<Item extends Word>(words: readonly Item[]): Item[][] {
  const sentences: Item[][] = [];
  words.forEach((word, index) => {
    if (index === 0 || endsSentence(words[index - 1])) sentences.push([]);
    sentences[sentences.length - 1].push(word);
  });
  return sentences;
}

export type PunctuatedSentence = Pick<Example, 'speaker' | 'tokens' | 'labels' | 'question'>;

/** One turn's sentences, less any in which nothing was said. Whether an unfinished one asks is unknown. */
export function sentencesOfTurn(words: readonly Word[], speaker: string | null): PunctuatedSentence[] {
  return splitSentences(words)
    .map((sentence) => ({
      speaker,
      ...sentenceOfWords(sentence, {}),
      ...(isFinished(sentence) && { question: Number(sentence[sentence.length - 1].word.includes('?')) }),
    }))
    .filter(({ tokens }) => tokens.length > 0);
}
