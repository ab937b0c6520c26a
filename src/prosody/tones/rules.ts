// Tones by rule: themes rise, rhemes fall, and specifiers stay low.
import { punctuationOf } from '../../core/tokenise/word.js';
import { isProposition, kindOf, spansByWord } from '../thematicity/thematicity.js';
import type { SpokenSentence } from './sentence.js';
import type { Tone } from '../../core/audio/prosody/tone.js';

const TUNES: Readonly<Record<string, { accent: Tone; ending: Tone }>> = {
  T: { accent: 'L*+H', ending: 'LH%' },
  R: { accent: 'H*', ending: 'LL%' },
  SP: { accent: 'L*', ending: 'HL%' },
};
/** A shorter span is not given a phrase of its own, unless a comma asks for one. */
const MIN_PHRASE_WORDS = 3;
const CONTENT_TAG = /^(NN|VB|JJ|RB|CD|FW)/;
const AUXILIARY = /^(am|is|are|was|were|be|been|being|has|have|had|do|does|did)\W*$/i;

export function tonesByRule(sentence: SpokenSentence): Tone[] {
  const { words, syntax } = sentence;
  const isContent = words.map((word, at) => CONTENT_TAG.test(syntax[at].tag) && !AUXILIARY.test(word));
  const hasQuestionWord = syntax.slice(0, 2).some(({ tag }) => tag.startsWith('W'));
  return spansByWord(sentence).map((spans, at) => {
    const span = spans.findLast((each) => !isProposition(each)) ?? {
      label: 'R',
      start: 0,
      end: words.length,
    };
    const { accent, ending } = TUNES[kindOf(span)] ?? TUNES.R;
    const mark = punctuationOf(/[^\p{L}\p{N}]*$/u.exec(words[at].slice(-8))?.[0] ?? '');
    if (at === words.length - 1) return mark === '?' && !hasQuestionWord ? 'LH%' : 'LL%';
    // Where several spans end together, the phrase is that of the widest.
    const ended = spans.find((each) => !isProposition(each) && each.end === at + 1);
    if (ended && (mark === ',' || ended.end - ended.start >= MIN_PHRASE_WORDS))
      return TUNES[kindOf(ended)]?.ending ?? ending;
    if (mark === ',') return 'HL%';
    if (!isContent[at]) return 'unstressed';
    return isContent.indexOf(true, span.start) === at ? accent : 'stressed';
  });
}
