// The text of the Helsinki Prosody Corpus: sentences of books, in which nothing is a reparandum.
import { readHelsinki } from './helsinki.js';
import { numbered, type Importer } from './importer.js';
import { findFiles, stemOf } from './source-files.js';
import { sentenceOfWords } from './word-sentence.js';

const FLUENT = { reparanda: [], repairs: [] };

/** Characters in novels stammer too. Learnt as fluent, "I, I don't know" would hide the commonest repair of all. */
const STAMMER = /(?:^| )((?:i|we|he|she|they|the|a|and|but|my)(?: '\w+)?) \1(?: |$)/;

/** A conversation is a chapter, named `SET_READER_CHAPTER`. */
export const importHelsinkiText: Importer = async function* ({ source, wanted }) {
  // The two labellings have the same text, so one file of each name is enough.
  const files = new Map((await findFiles(source, '.txt')).map((file) => [stemOf(file), file]));
  for (const [set, file] of files) {
    if (!/^(train|dev)/.test(set)) continue;
    for (const [chapter, sentences] of await readChapters(file)) {
      const conversation = `${set.split('_')[0]}_${chapter}`;
      if (!wanted(conversation)) continue;
      const examples = sentences.map((words) => ({
        speaker: chapter.split('_')[0],
        question: Number(/\?\W*$/.test(words.at(-1) ?? '')),
        ...sentenceOfWords(
          words.map((word) => ({ word })),
          FLUENT,
        ),
      }));
      const stammers = ({ tokens }: (typeof examples)[number]): boolean =>
        STAMMER.test(tokens.map(({ text }) => text).join(' '));
      yield numbered(
        conversation,
        set.startsWith('train') ? examples.filter((example) => !stammers(example)) : examples,
      );
    }
  }
};

/** A recording may hold several sentences. */
async function readChapters(file: string): Promise<Map<string, string[][]>> {
  const chapters = new Map<string, string[][]>();
  for (const recording of await readHelsinki(file)) {
    const chapter = `${recording.reader}_${recording.chapter}`;
    const sentences = chapters.get(chapter) ?? [];
    chapters.set(chapter, sentences);
    sentences.push([]);
    for (const { word } of recording.words) {
      const words = sentences[sentences.length - 1];
      if (words.length > 0 && !/[\p{L}\p{N}]/u.test(word)) words[words.length - 1] += word;
      else if (/[.?!]'?$/.test(words.at(-1) ?? '') && /^'?\p{Lu}/u.test(word)) sentences.push([word]);
      else words.push(word);
    }
  }
  return chapters;
}
