import { checked } from '../../checked-json.js';
import { InputError } from '../../input-error.js';
import { readJsonStretch } from '../formats/jsonl.js';
import { type JsonValue, parseJsonValues } from '../json.js';
import { JSON_FORMATS, type JsonFormatName, type ReadOptions } from '../read-options.js';
import type { Transcript } from '../transcript.js';
import { assemblyAi } from './assemblyai.js';
import { aws } from './aws.js';
import { azure } from './azure.js';
import { bbcKaldi } from './bbc-kaldi.js';
import { deepgram } from './deepgram.js';
import { google } from './google.js';
import { ibm } from './ibm.js';
import { openAi } from './openai.js';
import { at, type Fields, type Recogniser } from './recogniser.js';
import { rev } from './rev.js';
import { speechmatics } from './speechmatics.js';
import { transformers } from './transformers.js';
import { vosk } from './vosk.js';
import { whisperCpp } from './whisper-cpp.js';
import { whisper } from './whisper.js';

// They are tried in the order of JSON_FORMATS.
const recognisers: Record<JsonFormatName, Recogniser> = {
  deepgram,
  aws,
  ibm,
  speechmatics,
  google,
  azure,
  rev,
  'bbc-kaldi': bbcKaldi,
  vosk,
  assemblyai: assemblyAi,
  transformers,
  'whisper-cpp': whisperCpp,
  openai: openAi,
  whisper,
  whisperx: whisper,
  'whisper-timestamped': whisper,
};

/** A live session may open with messages that do not show its maker. */
const MAX_OPENING_MESSAGES = 1000;

export function readRecogniserJson(text: string, { file, from }: ReadOptions): Transcript {
  const responses = parseJsonValues(text, file).flatMap(({ value, line }) =>
    Array.isArray(value) ? value.map((item) => ({ value: item, line })) : { value, line },
  );
  if (responses.length === 0) return { format: from ?? 'jsonl', stretches: [] };
  const opening = responses.slice(0, MAX_OPENING_MESSAGES);
  const format = JSON_FORMATS.find((name) =>
    from ? name === from : opening.some(({ value }) => recognisers[name].recognises(Object(value))),
  );
  if (format === undefined) return readNative(responses, file);

  const { schema, read } = recognisers[format];
  const explain = ({ message }: { message: string }): string =>
    `${message.replace(/^Invalid input: /, '')} (read as ${format})`;
  const transcript = read(
    responses.map(({ value }, i) =>
      checked(schema, value, { file, place: responses.length > 1 ? `item ${i + 1}` : undefined }, explain),
    ),
  );
  if (from && !responses.some(({ value }) => recognisers[format].recognises(Object(value)))) {
    if (transcript.stretches.every(({ words }) => words.length === 0)) {
      throw new InputError(`no ${format} transcript found; leave out --from to recognise it`, { file });
    }
  }
  return { ...transcript, format };
}

/** The native format, indented or in a list. */
function readNative(responses: readonly JsonValue[], file?: string): Transcript {
  const first: Fields = Object(responses[0].value);
  if (!('words' in first)) {
    const failure = [first.error, at(first, 'error', 'message'), first.err_msg].find(
      (text) => typeof text === 'string',
    );
    const keys = JSON.stringify(Object.keys(first).slice(0, 6).join(', ').slice(0, 100));
    const cause = failure
      ? `it holds an error and no transcript: ${JSON.stringify(failure.slice(0, 200))}`
      : `not a known recogniser's JSON (its keys are ${keys}); write it as lines of {"words": [{"word": …}]}`;
    throw new InputError(cause, { file });
  }
  const lines = responses.map((response) => readJsonStretch(response, file));
  return { format: 'jsonl', language: lines[0].language, stretches: lines.map(({ stretch }) => stretch) };
}
