import { type TreeDrawing, drawTreesSvg } from '../drawing/tree-svg.js';
import { assemble } from '../assemble.js';
import { treeOf } from '../../parse/sentence.js';
import type { Writer } from '../writer.js';
import { headingOf } from './heading.js';
import { wholeDocument } from './whole-document.js';

export const writer: Writer<TreeDrawing> = {
  needsTrees: true,
  piece(analysed, options) {
    const sentence = assemble(analysed, options);
    return { tree: treeOf(sentence), times: sentence.leaves, title: headingOf(sentence) };
  },
  open: () => wholeDocument((drawings) => `${drawTreesSvg(drawings)}\n`),
};
