// The user's own document, with only its speech changed.
import type { EditedStretch } from '../../clean/edited-stretches.js';
import type { InputFormat } from '../../documents/read-options.js';
import { editDocument } from '../../documents/read.js';
import type { Transcript } from '../../documents/transcript.js';
import { InputError } from '../../input-error.js';
import type { Output, OutputOptions } from '../writer.js';
import { editWriter } from './edit-writer.js';
import { editedLine } from './text.js';

function editPart({ format, source }: Transcript, stretches: readonly EditedStretch[]): string {
  if (!source) return stretches.map((edited) => editedLine(edited) + edited.stretch.lineEnd).join('');
  if (stretches.every(({ edits }) => edits.length === 0)) return source.text;
  return editDocument(
    source,
    format as InputFormat,
    stretches.flatMap(({ texts }) => texts),
  );
}

export function openSame({ file }: OutputOptions): Output<EditedStretch> {
  const parts: Transcript[] = [];
  let complete: EditedStretch[] = [];
  return {
    expect(part) {
      if (!part.source && part.stretches.some(({ lineEnd }) => lineEnd === undefined))
        throw new InputError(
          'the format "same" needs a document; read one with toTranscript or loadTranscript',
          { file },
        );
      parts.push(part);
    },
    add(stretches) {
      complete = complete.concat(stretches);
      let text = '';
      for (let part; (part = parts.at(0)) && part.stretches.length <= complete.length; parts.shift())
        text += editPart(part, complete.splice(0, part.stretches.length));
      return text;
    },
  };
}

export const writer = editWriter(openSame);
