// The sentences and fillers that the single tools work with: the parser's, wherever it knows the language.
import type { WordToMeasure } from '../core/audio/prosody/word-prosody.js';
import { checkLanguage } from '../core/documents/language.js';
import { InputError } from '../core/input-error.js';
import { wordsToMeasure } from '../core/parse/add-prosody.js';
import type { Part } from '../core/parse/pipeline.js';
import { isFilledPause } from '../core/tokenise/filled-pause.js';
import { tokenise } from '../core/tokenise/tokenise.js';
import { Parser } from '../node/parser.js';
import { type SpokenWord, spokenWords } from './spoken-words.js';

export interface ParserOption {
  /** A parser, or the name or folder of its model. */
  readonly parser?: Parser | string;
}

export const loadParser = async ({ parser }: ParserOption): Promise<Parser> =>
  typeof parser === 'object' ? parser : Parser.load({ model: parser });

export const UTTERANCE_PAUSE_SECONDS = 0.7;
/** English fillers that are common words elsewhere. */
const FALSE_FRIENDS = ['um', 'er'];

/** A sentence ends with its stretch, at a pause, or at a full stop or a question mark. */
function cutByRule(words: readonly SpokenWord[]): WordToMeasure[][] {
  const sentences: WordToMeasure[][] = [];
  words.forEach((word, at) => {
    const last = words[at - 1];
    const isNew =
      last?.stretch !== word.stretch ||
      (word.start ?? NaN) - (last.end ?? NaN) >= UTTERANCE_PAUSE_SECONDS ||
      /[.?]/.test(tokenise([last]).at(-1)?.punctuation ?? '');
    if (isNew) sentences.push([]);
    const bare = word.word.toLowerCase().replace(/\P{L}/gu, '');
    sentences[sentences.length - 1].push({
      ...word,
      isFiller: isFilledPause(bare) && !FALSE_FRIENDS.includes(bare),
    });
  });
  return sentences;
}

function isForeign(transcript: Part): boolean {
  try {
    checkLanguage(transcript.language, 'en');
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** The words of each sentence, in the order of their first words. The stretches may hold their speakers' frames. */
export async function findSentences(
  transcript: Part,
  options: ParserOption & { readonly file?: string },
): Promise<WordToMeasure[][]> {
  if (options.parser === undefined && isForeign(transcript)) return cutByRule(spokenWords(transcript));
  const sentences = await (await loadParser(options)).parse(transcript, { file: options.file });
  // The parser leaves a sentence in another language as it is, with the unknown tag on every word.
  const unread = sentences.filter(({ leaves }) => leaves.every(({ tag }) => tag === 'XX'));
  return 2 * unread.length > sentences.length
    ? cutByRule(spokenWords(transcript))
    : sentences.map(wordsToMeasure);
}
