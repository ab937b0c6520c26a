// CoNLL-U, with word times and syllable prosody where a treebank has them, as Naija and Rhapsodie do.
import { InputError, type Where } from '../../core/input-error.js';
import { linesOf } from './source-files.js';

/** The keys and values of a MISC column, or of a sentence's comments. */
export type Attributes = Readonly<Partial<Record<string, string>>>;

export interface Syllable {
  readonly start: number;
  readonly end: number;
  readonly meanF0Hz: number | null;
  readonly meanIntensityDb: number | null;
  /** From its start to its end, by its contour code; 0 if it has none. */
  readonly riseSemitones: number;
}

/** Pauses (`#`) and marks are words too, tagged PUNCT. Times are seconds. */
export interface ConlluWord {
  readonly form: string;
  readonly lemma: string;
  readonly tag: string;
  /** The index of its head among the sentence's words; -1 for the root. */
  readonly head: number;
  readonly relation: string;
  readonly start: number | null;
  readonly end: number | null;
  /** A syllable that two words share is listed once, under the word that the file puts it after. */
  readonly syllables: readonly Syllable[];
  readonly misc: Attributes;
  /** The written word that this is a part of, as "de" is of "du", and the index of its first part. */
  readonly contraction?: { readonly form: string; readonly first: number };
}

export interface ConlluSentence {
  /** `sent_id`, `speaker_id` and the like. */
  readonly comments: Attributes;
  readonly words: readonly ConlluWord[];
}

/** A contour code opens with the levels at which its syllable starts and ends. Each is a band of pitch. */
const LEVELS = 'LlmhH';
const SEMITONES_PER_LEVEL = 4;

type Draft = ConlluWord & { readonly syllables: Syllable[] };

export async function readConllu(file: string): Promise<ConlluSentence[]> {
  const sentences: { comments: Attributes; words: Draft[]; line: number }[] = [];
  let comments: Record<string, string> = {};
  let contraction = { form: '', first: 0, end: 0 };
  for await (const { text, line } of linesOf(file)) {
    const where = { file, place: `line ${line}` };
    if (text.startsWith('#')) {
      const [, key, value] = /^#\s*(\S+)\s*=\s*(.*)/.exec(text) ?? [];
      if (key) comments[key] = value.trim();
      if (/^#\s*newdoc\b/.test(text)) comments.newdoc = '';
      continue;
    }
    const columns = text.split('\t');
    if (columns.length < 10)
      throw new InputError(`expected 10 columns between tabs, but found ${columns.length}`, where);
    const [id, form, lemma, tag, , , head, relation] = columns;
    const misc: Attributes = Object.fromEntries(
      columns[9]
        .trim()
        .split('|')
        .map((pair) => pair.split('=', 2)),
    );
    if (/^\d+-\d+$/.test(id)) {
      const [first, end] = id.split('-').map(Number);
      contraction = { form, first: first - 1, end };
      continue;
    }
    if (id === '1') {
      sentences.push({ comments, words: [], line });
      comments = {};
    }
    const words = sentences.at(-1)?.words ?? [];
    if (id.includes('.')) words.at(-1)?.syllables.push(...syllableOf(misc, ''));
    else if (id === String(words.length + 1))
      words.push({
        form,
        lemma,
        tag,
        head: Number(head) - 1,
        relation,
        ...timesOf(misc, ''),
        syllables: inlineSyllables(misc),
        misc,
        ...(contraction.end > 0 && { contraction }),
      });
    else throw new InputError(`expected word ${words.length + 1}, but found "${id}"`, where);
    if (words.length === contraction.end && !id.includes('.')) contraction = { form: '', first: 0, end: 0 };
  }
  if (sentences.length === 0) throw new InputError('holds no sentences', { file });
  for (const { words, line } of sentences) checkHeads(words, { file, place: `the sentence at line ${line}` });
  return sentences.map(({ comments, words }) => ({ comments, words }));
}

function checkHeads(words: readonly ConlluWord[], where: Where): void {
  words.forEach((word, index) => {
    let head: number | undefined = word.head;
    for (let steps = 0; head !== undefined && head !== -1 && steps < words.length; steps++)
      head = words[head]?.head;
    if (head !== -1) throw new InputError(`the heads of word ${index + 1} do not lead to the root`, where);
  });
}

function timesOf(misc: Attributes, prefix: string): { start: number | null; end: number | null } {
  const [start, end] = [Number(misc[`${prefix}AlignBegin`]) / 1000, Number(misc[`${prefix}AlignEnd`]) / 1000];
  return start < end ? { start, end } : { start: null, end: null };
}

/** Naija puts a word's syllables in its own MISC column, under `Syl1…`, `Syl2…` and so on. */
function inlineSyllables(misc: Attributes): Syllable[] {
  return Object.keys(misc).flatMap((key) => {
    const prefix = /^Syl\d+(?=AlignBegin$)/.exec(key)?.[0];
    return prefix ? syllableOf(misc, prefix) : [];
  });
}

/** None if it has no times. A measure that failed is written as 0 or X. */
function syllableOf(misc: Attributes, prefix: string): Syllable[] {
  const { start, end } = timesOf(misc, prefix);
  if (start === null || end === null) return [];
  const measure = (key: string): number | null =>
    Number(misc[prefix + key]) > 0 ? Number(misc[prefix + key]) : null;
  const [, from, to] = /^([LlmhH])([LlmhH])/.exec(misc[`${prefix}Glo`] ?? '') ?? [];
  const riseSemitones = from ? SEMITONES_PER_LEVEL * (LEVELS.indexOf(to) - LEVELS.indexOf(from)) : 0;
  return [
    { start, end, meanF0Hz: measure('MeanF0'), meanIntensityDb: measure('AvgAmplitude'), riseSemitones },
  ];
}
