// The corpus of Domínguez et al. (LREC 2018): sentences with thematicity, and each reader's acoustics for each word.
import sortBy from 'lodash-es/sortBy.js';
import { InputError } from '../../core/input-error.js';
import type { Thematicity } from './thematicity.js';
import { readText } from '../../node/read-text.js';
import { type Label, readTiers } from '../../core/documents/formats/textgrid-tiers.js';
import { findFiles } from '../../training/corpora/source-files.js';

/** NaN where the corpus has no value. */
export interface WordAcoustics {
  readonly seconds: number;
  readonly pauseSeconds: number;
  /** The mean, in the reader's standard deviations. */
  readonly pitch: number;
  /** Standard deviations within the word. */
  readonly pitchSpreadSemitones: number;
  readonly intensitySpreadDb: number;
  /** Where the highest pitch and the lowest intensity lie, from 0 at the word's start to 1 at its end. */
  readonly peakAt: number;
  readonly quietestAt: number;
}

export interface ReadSentence extends Thematicity {
  /** For each reader, for each word. */
  readonly readings: readonly (readonly WordAcoustics[])[];
}

const SPAN_TIERS = ['Prop_L1', 'Them_L1', 'Prop_L2', 'Them_L2', 'Prop_L3', 'Them_L3'];
/** From sentence 106 on, the spans have slipped against the words: one ends in "team. The". */
const SOUND_SENTENCES = 105;

const textOf = ({ text }: Label): string =>
  text.split('@{@')[0].replace('&quot;', '"').replace('&amp;', '&').trim();
/** Punctuation marks have intervals of their own, which hold the pauses. */
const isWord = (label: Label): boolean => /[\p{L}\p{N}%&]/u.test(textOf(label));

function acousticsOf(word: Label, next: Label | undefined): WordAcoustics {
  const values = new Map(
    [...word.text.matchAll(/"([^"]+)" = "([^"]*)"/g)].map(([, key, value]) => [key, Number(value)]),
  );
  const get = (key: string): number => values.get(key) ?? NaN;
  return {
    seconds: word.end - word.start,
    pauseSeconds: next ? next.start - word.end : Infinity,
    pitch: get('z_f0'),
    pitchSpreadSemitones: 12 * Math.log2(1 + get('stdf0(Hz)') / get('f0(Hz)')),
    intensitySpreadDb: get('stdint(dB)'),
    peakAt: get('maxF0_t'),
    quietestAt: get('minInt_t'),
  };
}

/** The words and spans are those of the first reader; the others have the same intervals at other times. */
export async function readThematicityCorpus(folder: string): Promise<ReadSentence[]> {
  const readers: ((name: string) => readonly Label[])[] = [];
  for (const file of await findFiles(folder, '.textgrid')) {
    const tiers = readTiers(await readText(file), file);
    const tier = (name: string): readonly Label[] => {
      const found = tiers.find((each) => each.name === name);
      if (!found) throw new InputError(`there is no tier "${name}"`, { file });
      return found.labels;
    };
    if (readers.length > 0 && tier('words').length !== readers[0]('words').length)
      throw new InputError("its words are not the first reader's", { file });
    readers.push(tier);
  }

  const [first] = readers;
  const labels = first('words');
  const positions = [...labels.keys()].filter((at) => isWord(labels[at]));
  const marksAfter = (word: number): string =>
    labels
      .slice(positions[word] + 1, positions[word + 1])
      .map(textOf)
      .join('');
  const wordsBefore = (seconds: number): number =>
    positions.filter((at) => (labels[at].start + labels[at].end) / 2 < seconds).length;
  const spans = SPAN_TIERS.flatMap((name) =>
    first(name)
      .filter(textOf)
      .map((span) => ({
        label: name === 'Prop_L1' ? 'P1' : textOf(span).replace(/\(.*/, '').toUpperCase(),
        start: wordsBefore(span.start),
        end: wordsBefore(span.end),
      })),
  );
  const readings = readers.map((tier) =>
    positions.map((at, word) => acousticsOf(tier('words')[at], tier('words')[positions[word + 1]])),
  );

  return spans
    .filter(({ label }) => label === 'P1')
    .slice(0, SOUND_SENTENCES)
    .map(({ start, end }) => ({
      words: positions.slice(start, end).map((at, word) => textOf(labels[at]) + marksAfter(start + word)),
      spans: sortBy(
        spans.filter((span) => span.start >= start && span.end <= end),
        ['start', (span) => -span.end],
      ).map((span) => ({
        label: span.label,
        start: span.start - start,
        end: span.end - start,
      })),
      readings: readings.map((words) => words.slice(start, end)),
    }));
}
