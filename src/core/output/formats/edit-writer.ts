import { type EditedStretch, EditedStretches, type SentenceEdits } from '../../clean/edited-stretches.js';
import { editsOf } from '../../clean/edits.js';
import type { Output, OutputOptions, Writer } from '../writer.js';

/** A view of the list of edits. Its output is given the input's stretches one by one, as they are completed. */
export function editWriter(open: (options: OutputOptions) => Output<EditedStretch>): Writer<SentenceEdits> {
  return {
    needsTrees: false,
    piece: (analysed, options) => ({
      indexes: analysed.segment.words.map(({ index }) => index),
      edits: editsOf(analysed, options),
    }),
    open(options) {
      const stretches = new EditedStretches();
      const output = open(options);
      return {
        expect(part) {
          output.expect?.(part);
          stretches.expect(part);
        },
        add(sentences) {
          for (const sentence of sentences) stretches.add(sentence);
          return output.add(stretches.take());
        },
        end: () => output.add(stretches.take()) + (output.end?.() ?? ''),
        abandon: output.abandon,
      };
    },
  };
}
