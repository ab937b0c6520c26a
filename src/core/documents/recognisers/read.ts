import { checked } from '../../checked-json.js';
import { InputError, type Where } from '../../input-error.js';
import { isNative, readNative } from '../formats/jsonl.js';
import { JsonPlaces } from '../json-layout.js';
import { type JsonValue, parseJsonValues } from '../json.js';
import type { Reading } from '../listing.js';
import { JSON_FORMATS, type JsonFormatName, type ReaderOptions } from '../read-options.js';
import { isInMilliseconds, stretchInSeconds } from '../time-unit.js';
import { assemblyAi } from './assemblyai.js';
import { awsCallAnalytics } from './aws-call-analytics.js';
import { aws } from './aws.js';
import { azure } from './azure.js';
import { bbcKaldi } from './bbc-kaldi.js';
import { deepgram } from './deepgram.js';
import { elevenLabs } from './elevenlabs.js';
import { google } from './google.js';
import { ibm } from './ibm.js';
import { nemo } from './nemo.js';
import { openAi } from './openai.js';
import { at, type Fields, type MessageStatus, type Recogniser, withAnchorOf } from './recogniser.js';
import { rev } from './rev.js';
import { sherpaOnnx } from './sherpa-onnx.js';
import { speechmatics } from './speechmatics.js';
import { transformers } from './transformers.js';
import { vosk } from './vosk.js';
import { whisperCpp } from './whisper-cpp.js';
import { whisper } from './whisper.js';
import { youTube } from './youtube.js';

// They are tried in the order of JSON_FORMATS.
export const RECOGNISERS: Record<JsonFormatName, Recogniser> = {
  deepgram,
  aws,
  'aws-call-analytics': awsCallAnalytics,
  ibm,
  speechmatics,
  google,
  azure,
  rev,
  'bbc-kaldi': bbcKaldi,
  vosk,
  'sherpa-onnx': sherpaOnnx,
  nemo,
  elevenlabs: elevenLabs,
  assemblyai: assemblyAi,
  youtube: youTube,
  transformers,
  'whisper-cpp': whisperCpp,
  openai: openAi,
  whisper,
  whisperx: whisper,
  'whisper-timestamped': whisper,
};

/** A live session may open with messages that do not show its maker. */
const MAX_OPENING_MESSAGES = 1000;

/** The recogniser that wrote any of these responses. */
export const recogniserOf = (responses: readonly unknown[]): JsonFormatName | undefined =>
  JSON_FORMATS.find((name) => responses.some((response) => RECOGNISERS[name].recognises(Object(response))));

/** One response or message, checked against its maker's schema. */
export function checkedResponse(format: JsonFormatName, value: unknown, where: Where): unknown {
  const explain = ({ message }: { message: string }): string =>
    `${message.replace(/^Invalid input: /, '')} (read as ${format})`;
  return withAnchorOf(value, checked(RECOGNISERS[format].schema, value, where, explain));
}

export function readRecogniserJson(text: string, { file, from, locates }: ReaderOptions): Reading {
  const values = parseJsonValues(text, file);
  const raw = values.flatMap(({ value }) => value);
  const format = from
    ? JSON_FORMATS.find((name) => name === from)
    : recogniserOf(raw.slice(0, MAX_OPENING_MESSAGES));
  if (format === undefined || raw.length === 0) return readUnclaimed(text, values, file);

  const { recognises, listings, status, read } = RECOGNISERS[format];
  const places = locates ? new JsonPlaces(text, values, listings(raw.map(Object))) : undefined;
  const responses = raw.map((value, i) =>
    checkedResponse(format, value, { file, place: raw.length > 1 ? `item ${i + 1}` : undefined }),
  );
  const isDraft = findDrafts(responses.map((response) => status?.(response)));
  const transcript = read(responses.filter((_, position) => !isDraft[position]));
  const failures = [...raw.flatMap((value) => failureIn(value) ?? []), ...(transcript.warnings ?? [])];
  if (transcript.stretches.every(({ words }) => words.length === 0)) {
    if (failures.length > 0)
      throw new InputError(`it holds an error and no transcript: ${failures[0]}`, { file });
    if (from && !raw.some((value) => recognises(Object(value))))
      throw new InputError(`no ${format} transcript found; leave out --from to recognise it`, { file });
  }
  const { language, stretches } = transcript;
  return {
    format,
    language,
    stretches: isInMilliseconds(stretches) ? stretches.map(stretchInSeconds) : stretches,
    ...(failures.length > 0 && {
      warnings: failures.map((failure) => `the recogniser reports an error: ${failure}`),
    }),
    layout: () =>
      places?.layout(stretches, new Set(raw.filter((_, position) => isDraft[position]))) ?? { listings: [] },
  };
}

/** Which messages a later one replaces. Where turns are numbered, one that was never finished keeps its last form. */
function findDrafts(statuses: readonly (MessageStatus | undefined)[]): boolean[] {
  let next: MessageStatus | undefined;
  const isDraft = (status?: MessageStatus): boolean => {
    if (status?.turn === undefined) return Boolean(status?.isPartial && !status.isIncrement);
    const isReplaced = next?.turn === status.turn && (status.isPartial || (next.revises && !status.revises));
    next = status;
    return Boolean(isReplaced);
  };
  return statuses.toReversed().map(isDraft).reverse();
}

export function failureIn(value: unknown): string | undefined {
  const { error, err_msg, type, message, reason, description }: Fields = Object(value);
  const isError = /^error$/i.test(String(type)) || message === 'Error';
  const texts = [error, at(error, 'message'), err_msg, ...(isError ? [reason, description, message] : [])];
  const failure = texts.find((text) => typeof text === 'string' && text !== '') as string | undefined;
  return failure && JSON.stringify(failure.slice(0, 200));
}

/** The native format, indented or in a list. Any other JSON is refused. */
function readUnclaimed(text: string, values: readonly JsonValue[], file?: string): Reading {
  const [first] = values.flatMap(({ value }) => value);
  if (first === undefined || isNative(first)) return readNative(text, values, file);
  const failure = failureIn(first);
  if (failure) throw new InputError(`it holds an error and no transcript: ${failure}`, { file });
  const keys = JSON.stringify(Object.keys(Object(first)).slice(0, 6).join(', ').slice(0, 100));
  const found =
    typeof first === 'object' && !Array.isArray(first)
      ? `its keys are ${keys}`
      : 'it is a list with no objects';
  const fix = Array.isArray(at(first, 'words'))
    ? 'use --from jsonl to read its "words" alone'
    : 'write it as lines of {"words": [{"word": …}]}';
  throw new InputError(`not a known recogniser's JSON (${found}); ${fix}`, { file });
}
