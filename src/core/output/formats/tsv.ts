// One row for each word, with the tree in a column as the CoNLL shared tasks wrote it.
import { assemble } from '../assemble.js';
import { tokenSpans } from '../../clean/edits.js';
import type { Sentence } from '../../parse/sentence.js';
import { ROOT_LABEL } from '../../tree/tree.js';
import { tsvLine } from '../tsv.js';
import type { Writer } from '../writer.js';

const COLUMNS =
  'speaker index word start end disfluency probability clean repair question leaves tags brackets repairType'.split(
    ' ',
  );
const PROSODY_COLUMNS = [
  'prominence',
  'boundary',
  'prominenceClass',
  'boundaryClass',
  'tone',
  'pause',
] as const;

function bracketsByLeaf({ leaves, nodes }: Sentence): string[] {
  const brackets = leaves.map(() => '*');
  for (const {
    label,
    leaves: [from, to],
  } of [...nodes.toReversed(), { label: ROOT_LABEL, leaves: [0, leaves.length] }]) {
    brackets[from] = `(${label}${brackets[from]}`;
    brackets[to - 1] += ')';
  }
  return brackets;
}

function repairRole({ repairs }: Sentence, index: number): string {
  if (repairs.some(({ interruption }) => interruption.after === index)) return 'interrupted';
  return repairs.some(({ repair }) => repair && repair[0] <= index && index <= repair[1]) ? 'repair' : '';
}

export const writer: Writer<string[]> = {
  needsTrees: true,
  piece(analysed, options) {
    const sentence = assemble(analysed, options);
    const brackets = bracketsByLeaf(sentence);
    return tokenSpans(analysed.segment).map((span, position) => {
      const { index, word, start, end, disfluency, probability, clean } = sentence.words[position];
      const leaves = sentence.leaves.slice(span.start, span.end);
      return tsvLine([
        ...[sentence.speaker, index, word, start, end, disfluency, probability, clean],
        repairRole(sentence, index),
        sentence.question,
        leaves.map((leaf) => leaf.word).join(' '),
        leaves.map((leaf) => leaf.tag).join(' '),
        brackets.slice(span.start, span.end).join(''),
        sentence.repairs.find(({ interruption }) => interruption.after === index)?.type,
        ...(analysed.segment.prosody ? PROSODY_COLUMNS.map((name) => sentence.words[position][name]) : []),
      ]);
    });
  },
  open({ source, header = true, prosody }) {
    const sources = source === undefined ? [] : [source];
    let head = header
      ? tsvLine([...sources.map(() => 'file'), 'sentence', ...COLUMNS, ...(prosody ? PROSODY_COLUMNS : [])])
      : '';
    let sentenceCount = 0;
    const add = (pieces: readonly string[][]): string => {
      let text = head;
      head = '';
      for (const rows of pieces) {
        const lead = tsvLine([...sources, ++sentenceCount]).replace('\n', '\t');
        for (const row of rows) text += lead + row;
      }
      return text;
    };
    return { add, end: () => head };
  },
};
