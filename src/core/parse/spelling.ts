// Decides a sentence's marks and capitals from the writing heads of both encoders.
import type { Analysis, Writing } from '../model/analysis.js';
import { WRITING_LABELS } from '../model/heads.js';
import type { Segment } from '../segment/splitter.js';
import { isFilledPause } from '../tokenise/filled-pause.js';
import type { Punctuation } from '../tokenise/token.js';

export type Casing = 'plain' | 'capitalised' | 'inCapitals';

/** How each token should be written, whatever the user wrote. */
export interface Spelling {
  readonly marks: readonly Punctuation[];
  readonly casings: readonly Casing[];
  /** At least 0.5 exactly when the sentence ends in a question mark. */
  readonly questionProbability: number;
}

/** Chosen on the dev sets of docs/accuracy.md. */
const THRESHOLDS = { comma: 0.3, questionMark: 0.35, capital: 0.3 };
/** The segmenter also sees the sentences around this one. */
const SEGMENTER_SHARE = 0.7;

const [COMMA, QUESTION_MARK, CAPITALISED, IN_CAPITALS] = (
  ['comma', 'questionMark', 'capitalised', 'inCapitals'] as const
).map((label) => WRITING_LABELS.indexOf(label));

const scoreOf = (writing: Writing, position: number, label: number): number =>
  writing[position * WRITING_LABELS.length + label];

export function spellingOf(segment: Segment, analysis: Analysis, language: string): Spelling {
  const { tokens, continues, opensWrittenSentence } = segment;
  const [wide, own] = [segment.writing ?? analysis.writing, analysis.writing ?? segment.writing];
  const belief = (position: number, label: number): number =>
    wide && own
      ? SEGMENTER_SHARE * scoreOf(wide, position, label) +
        (1 - SEGMENTER_SHARE) * scoreOf(own, position, label)
      : 0;

  const questionProbability = questionProbabilityOf(segment, analysis);
  const marks = tokens.map(({ leaf }, position): Punctuation => {
    if (position < tokens.length - 1)
      return !leaf.endsWith('-') && belief(position, COMMA) >= THRESHOLDS.comma ? ',' : '';
    if (continues) return '';
    return questionProbability >= 0.5 ? '?' : '.';
  });
  const casings = tokens.map(({ leaf, text }, position): Casing => {
    const capitalised = belief(position, CAPITALISED);
    const inCapitals = belief(position, IN_CAPITALS);
    const hasCapital = capitalised + inCapitals >= THRESHOLDS.capital;
    // The model reads "OK" and "okay" as one word, so the spelling decides.
    if (text === 'okay' ? leaf !== text : hasCapital && inCapitals > capitalised) return 'inCapitals';
    if (language === 'en' && (leaf === 'i' || leaf === 'i-')) return 'capitalised';
    return (position === 0 && opensWrittenSentence) || hasCapital ? 'capitalised' : 'plain';
  });
  return { marks, casings, questionProbability };
}

function questionProbabilityOf({ tokens, writing }: Segment, analysis: Analysis): number {
  const last = tokens.length - 1;
  const { punctuation } = tokens[last];
  if (punctuation !== '') return Number(punctuation === '?');
  const votes = [writing, analysis.writing].flatMap((each) =>
    each ? scoreOf(each, last, QUESTION_MARK) : [],
  );
  if (votes.length === 0) return analysis.questionProbability;
  const mean = votes.reduce((sum, vote) => sum + vote, analysis.questionProbability) / (votes.length + 1);
  // The odds are scaled so that the threshold falls at 0.5, where `question` is decided.
  const inFavour = mean * (1 - THRESHOLDS.questionMark);
  return inFavour / (inFavour + (1 - mean) * THRESHOLDS.questionMark);
}

/** Below this, the segmenter's doubt outweighs nearly any belief of the other encoder. */
const UNLIKELY_COMMA = 0.15;

/** Transcribers put a comma before "uh", and the model follows them. */
export function mayGainCommaAtFiller({ tokens, writing }: Segment): boolean {
  const isFluent = (position: number): boolean => !isFilledPause(tokens[position].text);
  for (let position = 0; position < tokens.length - 2; position++)
    if (isFluent(position) && !isFluent(position + 1))
      if (!writing || scoreOf(writing, position, COMMA) >= UNLIKELY_COMMA) return true;
  return false;
}
