// One JSON object: the sentences of `jsonl`, then the clean text.
import type { Writer } from '../writer.js';
import { writer as jsonLines } from './jsonl.js';
import { writer as cleanText } from './text.js';

export const writer: Writer<ReturnType<typeof jsonLines.piece>> = {
  ...jsonLines,
  open(options) {
    const [sentences, cleaned] = [jsonLines.open(options), cleanText.open({ ...options, isLive: false })];
    let hasBegun = false;
    let text = '';
    return {
      expect(part) {
        sentences.expect?.(part);
        cleaned.expect?.(part);
      },
      add(pieces) {
        text += cleaned.add(pieces);
        if (pieces.length === 0) return '';
        const lead = hasBegun ? ',' : '{"sentences":[';
        hasBegun = true;
        return lead + sentences.add(pieces).trimEnd().replaceAll('\n', ',');
      },
      end() {
        const whole = (text + cleaned.end?.()).replace(/\r?\n$/, '');
        return `${hasBegun ? '' : '{"sentences":['}],"text":${JSON.stringify(whole)}}\n`;
      },
    };
  },
};
