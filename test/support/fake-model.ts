import type { Analysis, SpeechModel, Utterance } from '../../src/core/model/analysis.js';
import { bracketsOf, type Phrase } from '../../src/core/tree/tree.js';

const flags = (values: boolean[]) => Float32Array.from(values, (value) => (value ? 0.9 : 0.1));

function analyse({ tokens }: Utterance, threshold: number, withTree: boolean): Analysis {
  const texts = tokens.map(({ text }) => text);
  const isFiller = (text: string) => text === 'uh' || text === 'um';
  const nextSaid = (position: number) => texts.slice(position + 1).find((text) => !isFiller(text));
  const reparandum = flags(
    texts.map((text, at) => !isFiller(text) && (text.endsWith('-') || text === nextSaid(at))),
  );
  const edited = [...reparandum].map((probability) => probability >= threshold);
  const lastSaid = (position: number) => texts.slice(0, position).findLastIndex((text) => !isFiller(text));
  const children = texts.map((word, at) => {
    const leaf = { tag: isFiller(word) || word === 'well' ? 'UH' : 'NN', word };
    return edited[at] ? { label: 'EDITED', children: [leaf] } : leaf;
  });
  const tree: Phrase = { label: 'TOP', children: [{ label: 'S', children }] };
  return {
    tree: withTree ? tree : null,
    bracketProbabilities: bracketsOf(tree).map(() => 0.75),
    edited,
    probabilities: {
      reparandum,
      filler: flags(texts.map(isFiller)),
      marker: flags(texts.map((text) => text === 'well')),
      interruption: reparandum,
      repair: flags(texts.map((text, at) => !isFiller(text) && edited[lastSaid(at)] === true)),
    },
    questionProbability: tokens.at(-1)?.punctuation === '?' ? 0.9 : 0.1,
  };
}

/**
 * A model of rules. A fragment or a word said twice is a reparandum, `uh` and `um` are fillers and `well` is a marker.
 * A sentence ends at a full stop, a question mark or the word `over`.
 */
export const fakeModel: SpeechModel = {
  language: 'en',
  sentenceEnds: async (windows) =>
    windows.map(({ tokens }) =>
      flags(tokens.map(({ text, punctuation }) => text === 'over' || /[.?]/.test(punctuation))),
    ),
  analyse: async (sentences, { threshold = 0.5, decoder }) =>
    sentences.map((sentence) => analyse(sentence, threshold, decoder !== 'none')),
};

/** It also puts a comma after `well` and before a filler, knows the name `john`, and spells out `nhs` and `ceos`. */
export const writingModel: SpeechModel = {
  ...fakeModel,
  hasWriting: true,
  async scoreWindows(windows) {
    const ends = await fakeModel.sentenceEnds(windows);
    return windows.map(({ tokens }, at) => ({
      ends: ends[at],
      writing: flags(
        tokens.flatMap(({ text }, position) => [
          [text, tokens[position + 1]?.text].includes('uh') || text === 'well',
          text === 'right',
          text.includes('john'),
          text === 'nhs' || text === 'ceos',
        ]),
      ).map((flag) => (flag > 0.5 ? 1 : 0)),
    }));
  },
};
