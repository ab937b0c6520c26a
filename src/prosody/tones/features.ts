// What the tree of Domínguez et al. asks about each word.
import { countSyllables } from '../../core/tokenise/syllables.js';
import type { Features } from '../cart.js';
import { isProposition, kindOf, placeSpans, spansByWord } from '../thematicity/thematicity.js';
import type { SpokenSentence } from './sentence.js';

function wordFeatures({ words, syntax }: SpokenSentence): Features[] {
  return words.map((word, at) => ({
    position: at,
    wordsLeft: words.length - 1 - at,
    syllables: countSyllables(word),
    function: syntax[at].role,
    partOfSpeech: syntax[at].tag,
  }));
}

function thematicityFeatures(sentence: SpokenSentence): Features[] {
  const parts = placeSpans(sentence.spans).filter((span) => !isProposition(span));
  return spansByWord(sentence).map((spans, at) => {
    const propositions = spans.filter(isProposition);
    const own = spans.filter((span) => !isProposition(span));
    const kindAt = (wanted: number): string =>
      kindOf(own.find(({ level }) => level === wanted) ?? { label: '' });
    const { start = 0, end = sentence.words.length } = own.at(-1) ?? {};
    return {
      proposition: propositions.at(-1)?.label ?? '',
      embedding: (spans.at(-1)?.level ?? 1) - 1,
      level1: kindAt(1),
      level2: kindAt(2),
      level3: kindAt(3),
      spans: parts.length,
      spanPosition: parts.filter((span) => span.start <= at).length,
      positionInSpan: at - start,
      wordsLeftInSpan: end - 1 - at,
    };
  });
}

/** All but the previous word's tone, which the caller adds as `previous`. */
export function toneFeatures(sentence: SpokenSentence, withThematicity: boolean): Features[] {
  const extra = withThematicity ? thematicityFeatures(sentence) : [];
  return wordFeatures(sentence).map((features, at) => ({ ...features, ...extra[at] }));
}
