// Finds sentences that are not in the model's language, whose words it would take for fillers and repeats.
import type { eld } from 'eld/extrasmall';
import {
  COMMON_ENGLISH_WORDS,
  COMMON_FOREIGN_WORDS,
  SHARED_ENGLISH_WORDS,
  SHARED_FOREIGN_WORDS,
} from '../documents/common-words.js';
import { languageName } from '../documents/language.js';
import type { ModelTraits } from '../model/analysis.js';
import { isFilledPause } from '../tokenise/filled-pause.js';
import type { WordToken } from '../tokenise/tokenise.js';
import type { Segment } from './splitter.js';

export type LanguageIdentifier = typeof eld;

/** Each platform loads the identifier its own way. Undefined means that it cannot be had. */
export type LoadIdentifier = () => Promise<LanguageIdentifier | undefined>;

/** ISO 639's code for a language that is not determined. */
const UNDETERMINED = 'und';

/** How many words of a sentence speak for English or against it. */
interface Evidence {
  english: number;
  /** English words that other languages have too. */
  shared: number;
  /** A foreign word that English names and phrases also use counts a half. */
  foreign: number;
  /** Words that are none of those, and no names or fillers. */
  plain: number;
  /** Those of the plain words that the model has learnt. */
  known: number;
  /** "Um" and its like with no comma after them, where they may be words. */
  doubtful: number;
}

/** When to believe the identifier: by how much it must prefer another language, and which it may name. */
interface Standard {
  readonly margin: number;
  readonly among?: readonly string[];
}

const BACKED_BY_WORDS: Standard = { margin: 0.1 };
const ALONE: Standard = { margin: 0.15 };
const AFTER_FOREIGN: Standard = { margin: 0 };
/** A short sentence is set aside on so little only if "um" or "er" is a word of the language of the rest. */
const AT_RISK: Standard = { margin: 0.15, among: ['de', 'pt', 'nl', 'da', 'no', 'sv', 'is'] };
/** A sentence with no common word of any language is suspect at this length, or sooner if it could lose a word. */
const MIN_PLAIN_WORDS = { usual: 8, atRisk: 3 };
/** Each common English word outweighs this many foreign ones, so that English may quote a phrase. */
const ENGLISH_WEIGHT = 3;

/**
 * The identifier is slow to load, burdens the heap and is unsure of short text. So, for English, it is asked only about a sentence
 * that lacks common English words, and most transcripts never load it.
 */
export class OtherLanguages {
  /** The user has said what the language is. */
  isOff = false;
  private readonly language: string;
  private last?: string;
  private readonly reported = new Set<string>();

  constructor(
    private readonly model: ModelTraits,
    private readonly loadIdentifier: LoadIdentifier,
    private readonly onFound: (message: string) => void,
  ) {
    this.language = model.language;
  }

  /** A sentence in another language loses its tokens, so that the model never reads it and nothing is removed. */
  async setAside(segments: Segment[]): Promise<Segment[]> {
    if (this.isOff) return segments;
    const checked = [...segments];
    for (let position = 0; position < segments.length; position++) {
      const segment = segments[position];
      if (segment.tokens.length === 0) continue;
      const standard = this.standardFor(segment);
      this.last = standard && (await this.identify(segment, standard));
      if (this.last === undefined) continue;
      checked[position] = { ...segment, tokens: [] };
      this.report(segment, this.last);
    }
    return checked;
  }

  /** Undefined where there is no reason to ask. */
  private standardFor(segment: Segment): Standard | undefined {
    if (this.language !== 'en') return segment.tokens.length >= MIN_PLAIN_WORDS.usual ? ALONE : undefined;
    const { english, shared, foreign, plain, known, doubtful } = evidenceIn(segment, this.model);
    if (foreign >= 1 && foreign > ENGLISH_WEIGHT * english + shared / 2) return BACKED_BY_WORDS;
    if (english > 0) return undefined;
    // A short sentence goes with the one before it.
    if (this.last !== undefined && (foreign >= 1 || plain + foreign > shared || shared === 0))
      return AFTER_FOREIGN;
    if (foreign >= 1) return BACKED_BY_WORDS;
    if (foreign === 0 && 2 * known > plain) return undefined;
    const others = plain + 2 * foreign;
    // An English filler mostly opens a short line, and seldom stands between two words that the model has never seen.
    const isAllUnknown = this.model.knows && known + shared === 0 && plain >= 2;
    if (isAllUnknown && segment.tokens.slice(1, -1).some(couldBeWord)) return BACKED_BY_WORDS;
    if (doubtful > 0 && others >= Math.max(MIN_PLAIN_WORDS.atRisk, shared)) return AT_RISK;
    return others >= MIN_PLAIN_WORDS.usual + ENGLISH_WEIGHT * shared ? ALONE : undefined;
  }

  private async identify({ tokens }: Segment, { margin, among }: Standard): Promise<string | undefined> {
    const eld = await this.loadIdentifier();
    // The English word lists have raised a doubt, and a kept stumble costs less than a lost word.
    if (!eld) return this.language === 'en' ? UNDETERMINED : undefined;
    if (!Object.values(eld.info().Languages).includes(this.language)) return undefined;
    const counts = (token: WordToken): boolean =>
      !isFilledPause(token.leaf) || (!among && couldBeWord(token));
    const text = tokens.flatMap((token) => (counts(token) ? token.leaf : [])).join(' ');
    const { language, getScores } = eld.detect(text);
    const scores = getScores();
    if (!language || language === this.language || scores[language] - (scores[this.language] ?? 0) < margin)
      return undefined;
    if (among && !among.includes(language)) return undefined;
    return margin === 0 ? this.last : language;
  }

  private report({ words }: Segment, language: string): void {
    if (this.reported.has(language)) return;
    this.reported.add(language);
    const opening = words
      .slice(0, 6)
      .map(({ word }) => word.trim())
      .join(' ')
      .slice(0, 60);
    const found = language === UNDETERMINED ? 'another language' : languageName(language);
    this.onFound(
      `${JSON.stringify(opening)} looks like ${found}, so it and any more like it are left as they are; ` +
        `if it is ${languageName(this.language)}, use --assume-language ${this.language}`,
    );
  }
}

const couldBeWord = ({ leaf, punctuation }: WordToken): boolean =>
  /^(um|er|eh)$/.test(leaf) && punctuation !== ',';

function evidenceIn({ tokens }: Segment, { knows }: ModelTraits): Evidence {
  const evidence = { english: 0, shared: 0, foreign: 0, plain: 0, known: 0, doubtful: 0 };
  const isSpelt = (position: number): boolean =>
    [position - 1, position, position + 1].every((at) => tokens[at]?.leaf.length === 1);
  for (let position = 0; position < tokens.length; position++) {
    // Most sentences soon have so much English that nothing after it could matter.
    if (ENGLISH_WEIGHT * evidence.english > evidence.foreign + tokens.length - position) break;
    const token = tokens[position];
    const { leaf, capitalised } = token;
    const isName = capitalised && (position > 0 || tokens[1]?.capitalised);
    if (COMMON_ENGLISH_WORDS.has(leaf)) evidence.english++;
    else if (SHARED_ENGLISH_WORDS.has(leaf)) evidence.shared++;
    else if (COMMON_FOREIGN_WORDS.has(leaf)) evidence.foreign += isName ? 0.5 : 1;
    else if (isFilledPause(leaf)) evidence[couldBeWord(token) ? 'doubtful' : 'shared']++;
    else if (/[^ -\u024F]/.test(leaf) && /\p{L}/u.test(leaf)) evidence.foreign += leaf.length > 5 ? 1 : 0.5;
    else if (isName || isSpelt(position) || leaf === tokens[position - 1]?.leaf) continue;
    else if (SHARED_FOREIGN_WORDS.has(leaf) || /[ß-ɏ]/.test(leaf)) evidence.foreign += 0.5;
    else if (/^[a-z]{2,}$/.test(leaf)) {
      evidence.plain++;
      if (knows?.(leaf)) evidence.known++;
    }
  }
  return evidence;
}
