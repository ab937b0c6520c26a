import { alternativesOf } from '../../parse/alternatives.js';
import { writtenTree } from '../../parse/analyse.js';
import { writeTree } from '../../tree/brackets.js';
import { sentenceWriter } from '../writer.js';

/** With `nbest`, a line for each tree with its score first, and a blank line after each sentence. */
export const writer = sentenceWriter((analysed, { nbest }) =>
  nbest === undefined
    ? writeTree(writtenTree(analysed))
    : alternativesOf(analysed)
        .map(({ tree, logProbability }) => `${logProbability.toFixed(4)}\t${tree}\n`)
        .join(''),
);
