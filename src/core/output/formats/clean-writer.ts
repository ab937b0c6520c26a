import {
  type CleanSentence,
  type CleanStretch,
  CleanStretches,
  cleanSentence,
} from '../../clean/clean-stretches.js';
import type { Output, Writer } from '../writer.js';

/** A writer of clean text, which is given the input's stretches one by one as they are completed. */
export function cleanWriter(open: (file?: string) => Output<CleanStretch>): Writer<CleanSentence> {
  return {
    needsTrees: false,
    piece: cleanSentence,
    open({ file }) {
      const stretches = new CleanStretches();
      const output = open(file);
      return {
        expect: (part) => stretches.expect(part),
        add: (sentences) => output.add(stretches.add(sentences)),
        end: output.end,
      };
    },
  };
}
