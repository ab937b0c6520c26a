// What the service does for each POST.
import type { z } from 'zod';
import { checked } from '../core/checked-json.js';
import { InputError } from '../core/input-error.js';
import { needsOffsets, type OutputFormat } from '../core/output/formats.js';
import { parseJson } from '../core/documents/json.js';
import { type Answer, JSON_LINES_TYPE, jsonAnswer } from './answer.js';
import { cleanQuery, parseQuery, scoreBody, scoreQuery, transcriptQuery } from './queries.js';
import { MAX_DRAWN_WORDS, MAX_WORDS, readSpeech } from './speech.js';
import { textOf, type Upload } from './upload.js';
import type { Engine } from './engine.js';

export type Operation = (query: unknown, upload: Upload, engine: Engine) => Promise<Answer>;

const MEDIA_TYPES: Partial<Record<OutputFormat, string>> = {
  jsonl: JSON_LINES_TYPE,
  tsv: 'text/tab-separated-values; charset=utf-8',
  svg: 'image/svg+xml; charset=utf-8',
  attention: 'image/svg+xml; charset=utf-8',
  cuts: 'text/csv; charset=utf-8',
  vtt: 'text/vtt; charset=utf-8',
};
export const mediaTypeOf = (format: OutputFormat): string =>
  MEDIA_TYPES[format] ?? 'text/plain; charset=utf-8';

const render =
  (schema: typeof parseQuery | typeof cleanQuery): Operation =>
  async (query, upload, { renderer, aligner }) => {
    const options = checked<z.infer<typeof schema>>(schema, query);
    const { parts, audio } = await readSpeech(
      upload,
      { ...options, locates: needsOffsets(options.format) },
      options.format === 'svg' || options.format === 'attention' ? MAX_DRAWN_WORDS : MAX_WORDS,
    );
    const warnings: string[] = [];
    const pieces = renderer.render(parts, {
      ...options,
      audio,
      aligner,
      isLive: upload.isLive,
      onWarning: (text) => warnings.push(text),
    });
    return { type: mediaTypeOf(options.format), pieces, warnings };
  };

const view: Operation = async (query, upload, engine) => {
  const options = checked(transcriptQuery, query);
  const { viewOf } = await import('./view.js');
  return jsonAnswer(await viewOf(await readSpeech(upload, options, MAX_DRAWN_WORDS), options, engine));
};

const score: Operation = async (query, upload) => {
  const options = checked(scoreQuery, query);
  const align = options.align || options.ignoreSpeakers;
  if (align && options.skipMismatched) throw new InputError('skipMismatched cannot go with aligning');
  const fields: Record<string, string> = {};
  for (const [name, bytes] of Object.entries(upload.isForm ? await upload.form('gold', 'predicted') : {})) {
    fields[name] = await textOf([bytes as Buffer], name);
  }
  const body = checked(
    scoreBody,
    upload.isForm ? fields : parseJson(await textOf(upload.bytes()), 'the body'),
  );
  const { scoreTexts } = await import('./score.js');
  return jsonAnswer(await scoreTexts(body, { ...options, align }));
};

export const OPERATIONS: Record<string, Operation> = {
  '/parse': render(parseQuery),
  '/clean': render(cleanQuery),
  '/score': score,
  '/view': view,
};
