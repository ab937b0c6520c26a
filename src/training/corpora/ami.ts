// The AMI meetings, from one table a meeting of the words, dialogue act and disfluency layers.
import groupBy from 'lodash-es/groupBy.js';
import { z } from 'zod';
import type { Word } from '../../core/documents/transcript.js';
import type { Span } from '../../core/tree/tree.js';
import type { Example } from './example.js';
import { numbered, type Importer } from './importer.js';
import { joinActs, joinSpelledLetters, type Act } from './meeting-units.js';
import type { DisfluencySpans } from './repairs.js';
import { findFiles, readTsv, stemOf } from './source-files.js';
import { inSpokenOrder, withOtherWords } from './turns.js';
import { sentenceOfWords } from './word-sentence.js';

const seconds = z.union([z.literal('_').transform(() => null), z.coerce.number()]);
const rowSchema = z.object({
  speaker: z.string(),
  start: seconds,
  end: seconds,
  kind: z.string(),
  token: z.string(),
  da_index: z.string(),
  da_type: z.string(),
  reparandum: z.enum(['0', '1', '_']),
  disfluency_path: z.string(),
});
type Row = z.infer<typeof rowSchema>;

interface AmiWord extends Word {
  /** The disfluencies that it stands in, outermost first: `repeat#3`, `reparandum#4`. */
  readonly path: readonly string[];
}

type SpanMapping = (words: readonly AmiWord[]) => DisfluencySpans;

/** AMI gives these a reparandum too, but they are slips of grammar that the speaker lets stand. */
const UNREPAIRED = /^(mistake|order)#/;

/** Reparanda as Switchboard has them: words that are said again or otherwise, broken-off words among them. */
const asSwitchboard: SpanMapping = (words) => {
  const nodesNamed = (name: string) => (word: AmiWord) =>
    word.path.filter((node, depth) => node.startsWith(name) && !UNREPAIRED.test(word.path[depth - 1] ?? ''));
  const marked = spansOf(words, nodesNamed('reparandum#'));
  const fragments = words.flatMap(({ word }, start) =>
    /-,?$/.test(word) &&
    start < words.length - 1 &&
    !marked.some((span) => span.start <= start && start < span.end)
      ? [{ start, end: start + 1 }]
      : [],
  );
  // AMI does not say what repairs a broken-off word.
  const repairs = fragments.length === 0 ? spansOf(words, nodesNamed('reparans#')) : undefined;
  return { reparanda: [...marked, ...fragments], repairs };
};

const asPublished: SpanMapping = (words) => ({
  reparanda: spansOf(words, ({ path }) => path.filter((node) => node.startsWith('reparandum#'))),
});

export const importAmi = importerWith(asSwitchboard);
export const importAmiAsPublished = importerWith(asPublished);

function importerWith(mapping: SpanMapping): Importer {
  return async function* ({ source, wanted }) {
    for (const file of await findFiles(source, '.tsv')) {
      const meeting = stemOf(file);
      if (!wanted(meeting)) continue;
      const rows = await readTsv(file, rowSchema);
      const sides = Object.values(groupBy(rows, 'speaker')).map((side) => sentencesOf(side, mapping));
      yield withOtherWords(numbered(meeting, inSpokenOrder(sides)));
    }
  };
}

function sentencesOf(rows: readonly Row[], mapping: SpanMapping): Omit<Example, 'id' | 'conversation'>[] {
  const hasLayer = rows.some(({ reparandum }) => reparandum !== '_');
  return joinActs(actsOf(rows)).map(({ words, tags }) => {
    const asks = words.some(({ word }) => word.endsWith('?'));
    // An eliciting act with no question mark may be a request, or a question that broke off.
    const known = asks || !tags.some((tag) => tag.startsWith('el.'));
    return {
      speaker: rows[0].speaker,
      acts: tags,
      ...(known && { question: Number(asks) }),
      ...sentenceOfWords(words, hasLayer ? mapping(words) : {}),
    };
  });
}

/** Words outside any act are cut at their punctuation. An abandoned stretch ends its act, as `-/` does in Switchboard. */
function actsOf(rows: readonly Row[]): Act<AmiWord>[] {
  const acts: { words: AmiWord[]; tags: string[]; abandoned: boolean; repairsLast: boolean }[] = [];
  let lastIndex: string | undefined;
  for (const { kind, token, start, end, da_index, da_type, disfluency_path } of rows) {
    const act = acts.at(-1);
    const last = act?.words.at(-1);
    if (act && last && kind === 'punc')
      act.words[act.words.length - 1] = { ...last, word: last.word + token };
    if (act && kind === 'disfmarker') act.abandoned = true;
    if (kind !== 'word' && kind !== 'trunc') continue;

    const path = disfluency_path === '_' ? [] : disfluency_path.split('/');
    const word = { word: joinSpelledLetters(token) + (kind === 'trunc' ? '-' : ''), start, end, path };
    const sameDisfluency = path.length > 0 && path[0] === last?.path[0];
    const brokeOff = act?.abandoned && last?.path[0]?.startsWith('disrupt#') && !sameDisfluency;
    const ended = da_index === '_' && /[.?]$/.test(last?.word ?? '');
    if (act && da_index === lastIndex && !brokeOff && !ended) {
      act.words.push(word);
      act.abandoned = false;
    } else {
      const repairsLast = sameDisfluency && /^(repeat|replace|restart|insert|delete)#/.test(path[0]);
      acts.push({ words: [word], tags: da_type === '_' ? [] : [da_type], abandoned: false, repairsLast });
    }
    lastIndex = da_index;
  }
  return acts;
}

/** The span of each node, from its first word to its last. */
function spansOf(words: readonly AmiWord[], nodesOf: (word: AmiWord) => string[]): Span[] {
  const spans = new Map<string, Span>();
  words.forEach((word, index) => {
    for (const node of nodesOf(word))
      spans.set(node, { start: spans.get(node)?.start ?? index, end: index + 1 });
  });
  return [...spans.values()];
}
