import {
  EditedStretches,
  type SentenceEdits,
  sentenceEditsOf,
  withEdits,
} from '../../clean/edited-stretches.js';
import { assemble } from '../assemble.js';
import type { Writer } from '../writer.js';

export const writer: Writer<SentenceEdits & { readonly json: string }> = {
  needsTrees: true,
  piece(analysed, options) {
    const sentence = assemble(analysed, options);
    const json = JSON.stringify(
      options.source === undefined ? sentence : { file: options.source, ...sentence },
    );
    return { ...sentenceEditsOf(sentence), json };
  },
  open() {
    const stretches = new EditedStretches();
    return {
      expect: (part) => stretches.expect(part),
      add(pieces) {
        let text = '';
        for (const piece of pieces) {
          const mends = stretches.add(piece);
          text += `${mends.length === 0 ? piece.json : JSON.stringify(withEdits(JSON.parse(piece.json), [...piece.edits, ...mends]))}\n`;
        }
        stretches.take();
        return text;
      },
    };
  },
};
