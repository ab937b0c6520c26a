import { assemble } from '../assemble.js';
import { drawProsodyScore } from '../drawing/prosody-score.js';
import { type Figure, stackFigures } from '../drawing/svg-document.js';
import type { Writer } from '../writer.js';
import { headingOf } from './heading.js';
import { wholeDocument } from './whole-document.js';

export const writer: Writer<Figure> = {
  needsTrees: true,
  piece(analysed, options) {
    const sentence = assemble(analysed, options);
    const f0Hz = analysed.segment.track.measured?.f0Hz ?? new Float32Array();
    return drawProsodyScore(sentence, headingOf(sentence), f0Hz);
  },
  open: () => wholeDocument((figures) => stackFigures(figures, 'Trees, words, pauses, pitch and prominence')),
};
