// What the service does for each POST.
import type { z } from 'zod';
import { checked } from '../core/checked-json.js';
import { InputError } from '../core/input-error.js';
import { needsOffsets, type OutputFormat } from '../core/output/formats.js';
import { parseJson } from '../core/documents/json.js';
import type { AnalyseOptions } from '../core/parse/analyse.js';
import { mapAhead } from '../core/parse/map-ahead.js';
import { type Answer, JSON_LINES_TYPE, JSON_TYPE, jsonAnswer } from './answer.js';
import { cleanQuery, parseQuery, punctuateQuery, scoreBody, scoreQuery, transcriptQuery } from './queries.js';
import { MAX_DRAWN_WORDS, MAX_WORDS, openBody, readSpeech, readTexts } from './speech.js';
import { textOf, type Upload } from './upload.js';
import type { Engine } from './engine.js';

export type Operation = (query: unknown, upload: Upload, engine: Engine) => Promise<Answer>;

const MEDIA_TYPES: Partial<Record<OutputFormat, string>> = {
  jsonl: JSON_LINES_TYPE,
  json: JSON_TYPE,
  tsv: 'text/tab-separated-values; charset=utf-8',
  elan: 'application/xml; charset=utf-8',
  svg: 'image/svg+xml; charset=utf-8',
  attention: 'image/svg+xml; charset=utf-8',
  cuts: 'text/csv; charset=utf-8',
  vtt: 'text/vtt; charset=utf-8',
};
export const mediaTypeOf = (format: OutputFormat): string =>
  MEDIA_TYPES[format] ?? 'text/plain; charset=utf-8';

/** Enough short texts to fill the model's batches. */
const TEXTS_AHEAD = 256;
const MAX_WARNINGS = 20;

/** An option in the body goes before the same one in the query. */
function render(
  schema: typeof parseQuery | typeof cleanQuery | typeof punctuateQuery,
  fixed: AnalyseOptions = {},
): Operation {
  // Clients send the same options time after time, and checking them costs as much as parsing a word.
  let last: { key: string; options: z.infer<typeof schema> } | undefined;
  const checkedOptions = (given: object): z.infer<typeof schema> => {
    const key = JSON.stringify(given);
    if (last?.key !== key) last = { key, options: checked<z.infer<typeof schema>>(schema, given) };
    return last.options;
  };
  return async (query, upload, { renderer, aligner }) => {
    const body = await openBody(upload);
    const usual = 'texts' in body && schema === parseQuery && { format: 'json' };
    const options = checkedOptions({ ...usual, ...Object(query), ...body.options });
    const { format } = options;
    const reading = { ...options, locates: needsOffsets(format) };
    const maxWords = format === 'svg' || format === 'attention' ? MAX_DRAWN_WORDS : MAX_WORDS;
    const warnings: string[] = [];
    const onWarning = (text: string): unknown =>
      warnings.length < MAX_WARNINGS && !warnings.includes(text) && warnings.push(text);
    const rendering = { ...options, ...fixed, aligner, onWarning };
    if ('texts' in body) {
      const transcripts = await readTexts(body.texts, reading, maxWords);
      const items = mapAhead(transcripts.entries(), TEXTS_AHEAD, async ([position, parts]) => {
        let output = '';
        for await (const piece of renderer.render(parts, { ...rendering, file: `texts[${position}]` }))
          output += piece;
        const isOpenLine = format === 'text' && !/[\r\n]$/.test(body.texts[position]);
        return format === 'json'
          ? output.trimEnd()
          : JSON.stringify(isOpenLine ? output.replace(/\n$/, '') : output);
      });
      return { type: JSON_TYPE, pieces: jsonList(items), warnings };
    }
    const { parts, audio } = await readSpeech(body, upload.isLive, reading, maxWords);
    // Alignment and its download are long and send nothing, so this is where a client's leaving stops them.
    const onProgress = (): void => upload.throwIfStopped();
    const pieces = renderer.render(parts, { ...rendering, audio, onProgress, isLive: upload.isLive });
    return { type: mediaTypeOf(format), pieces, warnings };
  };
}

async function* jsonList(items: AsyncIterable<string>): AsyncGenerator<string> {
  let count = 0;
  yield '[';
  for await (const item of items) yield count++ === 0 ? item : `,${item}`;
  yield ']\n';
}

const view: Operation = async (query, upload, engine) => {
  const body = await openBody(upload);
  const options = checked(transcriptQuery, { ...Object(query), ...body.options });
  const { viewOf } = await import('./view.js');
  return jsonAnswer(
    await viewOf(await readSpeech(body, upload.isLive, options, MAX_DRAWN_WORDS), options, engine),
  );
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
  '/punctuate': render(punctuateQuery, { punctuate: true, verbatim: true }),
  '/score': score,
  '/view': view,
};
