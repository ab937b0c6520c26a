// The user's own document, with only its speech changed.
import type { EditedStretch } from '../../clean/edited-stretches.js';
import type { InputFormat } from '../../documents/read-options.js';
import type { Transcript } from '../../documents/transcript.js';
import { InputError } from '../../input-error.js';
import type { Output, OutputOptions } from '../writer.js';
import { editWriter } from './edit-writer.js';
import { editedLine } from './text.js';

function editPart(
  { format, source }: Transcript,
  stretches: readonly EditedStretch[],
  { editDocument, file }: OutputOptions,
): string {
  if (!source) return stretches.map((edited) => editedLine(edited) + edited.stretch.lineEnd).join('');
  if (stretches.every(({ edits }) => edits.length === 0)) return source.text;
  if (!editDocument)
    throw new InputError(
      'to edit a document, read it with toTranscript in the same thread, or use writeEdited',
      { file },
    );
  return editDocument(
    source,
    format as InputFormat,
    stretches.flatMap(({ texts }) => texts),
  );
}

export function openSame(options: OutputOptions): Output<EditedStretch> {
  const { file } = options;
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
        text += editPart(part, complete.splice(0, part.stretches.length), options);
      return text;
    },
  };
}

export const writer = editWriter(openSame);
