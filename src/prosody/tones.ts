// Tones from information structure, after Domínguez, Farrús and Wanner.
import { partOf, type Speech } from '../core/parse/input.js';
import { loadParser, type ParserOption } from './find-sentences.js';
import { checkLanguage } from '../core/documents/language.js';
import { writeThematicity } from './thematicity/brackets.js';
import { spansByWord, type Thematicity } from './thematicity/thematicity.js';
import { tonesByRule } from './tones/rules.js';
import {
  fromParsed,
  parseWhole,
  spokenPart,
  type SpokenSentence,
  type ToneSentence,
} from './tones/sentence.js';
import type { Tone } from '../core/audio/prosody/tone.js';
import type { Timed } from '../core/time.js';
import { modelFolder } from '../node/model-folder.js';

export interface ToneOptions extends ParserOption {
  /** The folder of a trained tree. Without one, tones follow from rules. */
  readonly model?: string;
  /** What messages call the input. */
  readonly file?: string;
  readonly onWarning?: (message: string) => void;
}

export interface ToneWord extends Timed {
  readonly speaker: string | null;
  /** Counted from 1. */
  readonly sentence: number;
  readonly word: string;
  /** Null for a word that is not spoken, such as a dash. */
  readonly tone: Tone | null;
  /** The spans that hold it, from the outermost in: `P1/R1/P2/T1`. */
  readonly thematicity: string;
}

export interface SentenceTones {
  /** The thematicity, given or derived, as `readThematicity` reads it. */
  readonly brackets: string;
  readonly words: readonly ToneWord[];
}

type Placed = ToneSentence & { readonly speaker?: string | null; readonly times?: readonly Timed[] };

type Predictor = (sentence: SpokenSentence) => Tone[];

async function loadPredictor({ model }: ToneOptions): Promise<Predictor> {
  if (model === undefined) return tonesByRule;
  const { readToneTree, tonesByTree } = await import('./tones/model.js');
  const tree = await readToneTree(modelFolder(model));
  return (sentence) => tonesByTree(sentence, tree);
}

function withTones(sentence: Placed, position: number, predict: Predictor): SentenceTones {
  const tones = predict(spokenPart(sentence));
  let next = 0;
  const words = spansByWord(sentence).map((spans, at) => ({
    speaker: sentence.speaker ?? null,
    sentence: position + 1,
    word: sentence.words[at],
    start: sentence.times?.[at].start ?? null,
    end: sentence.times?.[at].end ?? null,
    tone: sentence.syntax[at] ? tones[next++] : null,
    thematicity: spans.map(({ label }) => label).join('/'),
  }));
  return { brackets: writeThematicity(sentence), words };
}

/** Finds the sentences of English text or speech, and derives their thematicity from their trees. */
export async function predictTones(speech: Speech, options: ToneOptions = {}): Promise<SentenceTones[]> {
  const { file, onWarning } = options;
  const { language, stretches } = partOf(speech);
  checkLanguage(language, 'en', file);
  const [predict, parser] = [await loadPredictor(options), await loadParser(options)];
  const found: SentenceTones[] = [];
  // A parsed sentence is many times the size of its tones, so none is kept.
  for await (const sentence of parser.stream([stretches], { file, onWarning, verbatim: true })) {
    const placed = { speaker: sentence.speaker, times: sentence.words, ...fromParsed(sentence) };
    found.push(withTones(placed, found.length, predict));
  }
  return found;
}

/** Follows the given thematicity, and derives it only for a sentence that has none. */
export async function predictTonesFromThematicity(
  sentences: readonly Thematicity[],
  options: ToneOptions = {},
): Promise<SentenceTones[]> {
  const [predict, parser] = [await loadPredictor(options), await loadParser(options)];
  const parsed = await parseWhole(
    sentences.map(({ words }) => words),
    parser,
    options.file,
  );
  return parsed.map((sentence, at) =>
    withTones(sentences[at].spans.length > 0 ? { ...sentence, ...sentences[at] } : sentence, at, predict),
  );
}
