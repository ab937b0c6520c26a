// Every view of the edits as a pure function, for programs that let a user review the removals.
import { decidedEdits, type Decisions } from '../clean/decisions.js';
import { sentenceEditsOf } from '../clean/edited-stretches.js';
import type { Transcript } from '../documents/transcript.js';
import { InputError } from '../input-error.js';
import type { Sentence } from '../parse/sentence.js';
import { loadWriter } from './formats.js';
import type { OutputOptions } from './writer.js';

const EDITED_FORMATS = ['text', 'same', 'srt', 'vtt', 'cuts'] as const;

export interface WriteEditedOptions extends Pick<OutputOptions, 'speakers' | 'file' | 'onWarning'> {
  /** The default is `text`. */
  readonly format?: (typeof EDITED_FORMATS)[number];
  readonly decisions?: Decisions;
}

/** What `clean` gives for a transcript, from all its sentences and the user's decisions. It needs no model. */
export async function writeEdited(
  transcript: Transcript,
  sentences: readonly Sentence[],
  { format = 'text', decisions = new Map(), ...options }: WriteEditedOptions = {},
): Promise<string> {
  if (!EDITED_FORMATS.includes(format))
    throw new InputError(`the format must be one of ${EDITED_FORMATS.join(', ')}`);
  const timed = withFoundTimes(transcript, sentences);
  const { editDocument } = await import('../documents/read.js');
  const output = (await loadWriter(format)).open({ ...options, editDocument });
  output.expect?.(timed);
  // The output joins the sentences to each other itself, so it takes only their own edits.
  const own = sentences.map((sentence) =>
    sentenceEditsOf({ ...sentence, edits: decidedEdits(sentence, decisions) }),
  );
  return output.add(own) + (output.end?.() ?? '');
}

/** Sentences that were parsed with a recording have times that the transcript lacks. */
function withFoundTimes(transcript: Transcript, sentences: readonly Sentence[]): Transcript {
  const found = new Map(sentences.flatMap(({ words }) => words.map((word) => [word.index, word] as const)));
  let index = 0;
  const stretches = transcript.stretches.map((stretch) => ({
    ...stretch,
    words: stretch.words.map((word) => {
      const placed = found.get(index++);
      if (word.word.trim() !== '' && placed?.word !== word.word)
        throw new InputError('the sentences are not those of this transcript');
      return placed && !placed.estimated && placed.end !== null
        ? { ...word, start: placed.start, end: placed.end }
        : word;
    }),
  }));
  return { ...transcript, stretches };
}
