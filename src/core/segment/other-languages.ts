// Finds sentences that are not in the model's language, whose words it would take for fillers and repeats.
import {
  COMMON_ENGLISH_WORDS,
  COMMON_FOREIGN_WORDS,
  SHARED_ENGLISH_WORDS,
  SHARED_FOREIGN_WORDS,
} from '../documents/common-words.js';
import { languageName } from '../documents/language.js';
import { isFilledPause } from '../tokenise/filled-pause.js';
import type { Segment } from './splitter.js';

/** How many words of a sentence speak for English or against it. */
interface Evidence {
  english: number;
  /** English words that other languages have too. */
  shared: number;
  /** A foreign word that English names and phrases also use counts a half. */
  foreign: number;
  /** Words that are none of those, and no names or fillers. */
  plain: number;
  fillers: number;
}

/** By how much the identifier must prefer another language, with and without common foreign words to back it. */
const MARGINS = { backed: 0.1, alone: 0.3 };
const MIN_PLAIN_WORDS = { withFiller: 3, without: 8 };

/**
 * The identifier takes 0.2 s to load and is unsure of short text. So, for English, it is asked only about a sentence
 * that lacks common English words, and most transcripts never load it.
 */
export class OtherLanguages {
  /** The user has said what the language is. */
  isOff = false;
  private last?: string;
  private readonly reported = new Set<string>();

  constructor(
    private readonly language: string,
    private readonly onFound: (message: string) => void,
  ) {}

  /** A sentence in another language loses its tokens, so that the model never reads it and nothing is removed. */
  async setAside(segments: Segment[]): Promise<Segment[]> {
    if (this.isOff) return segments;
    const checked = [...segments];
    for (const [position, segment] of segments.entries()) {
      if (segment.tokens.length === 0) continue;
      const margin = this.marginFor(segment);
      this.last = margin === undefined ? undefined : await this.identify(segment, margin);
      if (this.last === undefined) continue;
      checked[position] = { ...segment, tokens: [] };
      this.report(segment, this.last);
    }
    return checked;
  }

  /** Undefined where there is no reason to ask. */
  private marginFor(segment: Segment): number | undefined {
    if (this.language !== 'en')
      return segment.tokens.length >= MIN_PLAIN_WORDS.without ? MARGINS.alone : undefined;
    const { english, shared, foreign, plain, fillers } = evidenceIn(segment);
    if (foreign >= 1 && foreign > english + shared / 2) return MARGINS.backed;
    if (english > 0) return undefined;
    // A short sentence goes with the one before it.
    if (this.last !== undefined && (foreign > 0 || plain >= shared)) return 0;
    if (foreign >= 1) return MARGINS.backed;
    const needed = (fillers > 0 ? MIN_PLAIN_WORDS.withFiller : MIN_PLAIN_WORDS.without) + 3 * shared;
    return plain + 2 * foreign >= needed ? MARGINS.alone : undefined;
  }

  private async identify({ tokens }: Segment, margin: number): Promise<string | undefined> {
    const { eld } = await import('eld/extrasmall');
    if (!Object.values(eld.info().Languages).includes(this.language)) return undefined;
    // Hesitations belong to no language, though "um" and "er" may.
    const text = tokens.flatMap(({ leaf }) => (/^(uh+|umm+|erm+)$/.test(leaf) ? [] : leaf)).join(' ');
    const { language, getScores } = eld.detect(text);
    const scores = getScores();
    if (!language || language === this.language || scores[language] - (scores[this.language] ?? 0) < margin)
      return undefined;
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
    this.onFound(
      `${JSON.stringify(opening)} looks like ${languageName(language)}, so it and any more like it are left as they are; ` +
        `if it is ${languageName(this.language)}, use --assume-language ${this.language}`,
    );
  }
}

function evidenceIn({ tokens }: Segment): Evidence {
  const evidence = { english: 0, shared: 0, foreign: 0, plain: 0, fillers: 0 };
  tokens.forEach(({ leaf, capitalised }, position) => {
    const isName = capitalised && (position > 0 || tokens[1]?.capitalised);
    if (COMMON_ENGLISH_WORDS.has(leaf)) evidence.english++;
    else if (SHARED_ENGLISH_WORDS.has(leaf)) evidence.shared++;
    else if (COMMON_FOREIGN_WORDS.has(leaf)) evidence.foreign += isName ? 0.5 : 1;
    else if (isFilledPause(leaf)) evidence.fillers++;
    else if (/[^ -\u024F]/.test(leaf) && /\p{L}/u.test(leaf)) evidence.foreign++;
    else if (isName || leaf === tokens[position - 1]?.leaf) return;
    else if (SHARED_FOREIGN_WORDS.has(leaf) || /[ß-ɏ]/.test(leaf)) evidence.foreign += 0.5;
    else if (/^[a-z]{2,}$/.test(leaf)) evidence.plain++;
  });
  return evidence;
}
