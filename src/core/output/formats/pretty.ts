import { printable } from '../drawing/markup.js';
import { drawTreeText } from '../drawing/tree-text.js';
import { assemble } from '../assemble.js';
import { type Sentence, treeOf } from '../../parse/sentence.js';
import { sentenceWriter, type WriteOptions } from '../writer.js';
import { headingOf } from './heading.js';

export function drawSentence(sentence: Sentence, options: WriteOptions): string {
  const isChanged = sentence.words.some(({ word, clean }) => clean !== word.trim());
  return [
    printable([options.source, headingOf(sentence)].filter(Boolean).join(' ')),
    drawTreeText(treeOf(sentence), { width: options.width }),
    ...(isChanged ? [printable(`clean: ${sentence.clean}`)] : []),
    ...(sentence.alternatives ?? []).map(({ tree, logProbability }) =>
      printable(`${logProbability.toFixed(2)} ${tree}`),
    ),
    '',
  ].join('\n');
}

export const writer = sentenceWriter((analysed, options) =>
  drawSentence(assemble(analysed, options), options),
);
