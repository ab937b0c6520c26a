import { assemble } from '../assemble.js';
import { type AttentionDrawing, drawAttention } from '../drawing/attention-plot.js';
import type { Writer } from '../writer.js';
import { headingOf } from './heading.js';
import { wholeDocument } from './whole-document.js';

export const writer: Writer<AttentionDrawing> = {
  needsTrees: true,
  analysis: { decoder: 'attention', tracesAttention: true },
  piece(analysed, options) {
    const sentence = assemble(analysed, options);
    const words = sentence.leaves.map(({ word }) => word);
    return { title: headingOf(sentence), words, steps: analysed.analysis.attention ?? [] };
  },
  open: () => wholeDocument(drawAttention),
};
