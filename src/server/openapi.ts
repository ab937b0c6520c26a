// The OpenAPI document, made from the schemas that check the requests.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { CLEAN_FORMATS, type OutputFormat, PARSE_FORMATS } from '../core/output/formats.js';
import { packagePath } from '../node/package-path.js';
import { JSON_LINES_TYPE, JSON_TYPE } from './answer.js';
import { speechFields } from './json-request.js';
import { mediaTypeOf } from './operations.js';
import { cleanQuery, parseQuery, punctuateQuery, scoreBody, scoreQuery, transcriptQuery } from './queries.js';
import type { Limits } from './queue.js';
import { failure, health, scores, sentence, view } from './schemas.js';
import { MAX_DRAWN_WORDS, MAX_WORDS } from './speech.js';

const schemaOf = (shape: z.ZodType): z.core.JSONSchema.BaseSchema => ({
  ...z.toJSONSchema(shape),
  $schema: undefined,
});
const named = (name: string): object => ({ schema: { $ref: `#/components/schemas/${name}` } });
const json = (description: string, name: string): object => ({
  description,
  content: { 'application/json': named(name) },
});

const FILE = { type: 'string', format: 'binary' };
const form = (required: string[], optional: string[] = []): object => ({
  schema: {
    type: 'object',
    required,
    properties: Object.fromEntries([...required, ...optional].map((name) => [name, FILE])),
  },
});

const SPEECH = {
  description:
    'A transcript in any format that the command reads. The content decides the format, whatever the media type. ' +
    'Chunked plain text or JSON Lines is answered while it arrives. A form can add a recording. ' +
    'A JSON object can hold any option of the query beside its text, texts, transcript or words.',
  content: {
    'text/plain': { schema: { type: 'string' }, example: 'so I I think we should uh leave' },
    'application/json': {
      schema: { anyOf: [schemaOf(speechFields.loose()), { type: 'array' }] },
      example: { speaker: 'A', words: [{ word: 'Yes.', start: 0.3, end: 0.6 }] },
    },
    'application/octet-stream': { schema: FILE },
    'multipart/form-data': form(['transcript'], ['audio']),
  },
};

const RESULT = { $ref: '#/components/schemas/Result' };
const JSON_ANSWER = { anyOf: [RESULT, { type: 'array', items: { anyOf: [RESULT, { type: 'string' }] } }] };

function rendered(formats: readonly OutputFormat[]): object {
  const contentOf = (type: string): [string, object] => [
    type.split(';')[0],
    type === JSON_LINES_TYPE
      ? named('Sentence')
      : type === JSON_TYPE
        ? { schema: JSON_ANSWER }
        : { schema: { type: 'string' } },
  ];
  return {
    description:
      'What the command prints; JSON Lines has a sentence a line. After a fault in a streamed answer, ' +
      'JSON Lines ends with an Error line, and other formats are cut off.',
    headers: {
      'Speechtree-Warning': {
        description: 'Warnings known when the answer starts',
        schema: { type: 'string' },
      },
    },
    content: Object.fromEntries(formats.map(mediaTypeOf).map(contentOf)),
  };
}

export function openApiDocument({ maxBodyBytes, maxRequests }: Limits): object {
  const refusals = {
    400: json('A fault in the query or the body', 'Error'),
    408: json('The body stopped arriving', 'Error'),
    413: json(`Over ${maxBodyBytes} bytes, or ${MAX_WORDS} words (${MAX_DRAWN_WORDS} for drawings)`, 'Error'),
    429: json(`${maxRequests} requests, or too many bytes, are under way; see Retry-After`, 'Error'),
    503: json('The service is stopping', 'Error'),
  };
  const post = (
    operationId: string,
    summary: string,
    query: z.ZodType,
    body: object,
    answer: object,
  ): object => ({
    post: {
      operationId,
      summary,
      parameters: Object.entries(schemaOf(query).properties ?? {}).map(([name, property]) => {
        const { description, ...schema } = property as { description?: string };
        return { name, in: 'query', description, schema };
      }),
      requestBody: { required: true, ...body },
      responses: { 200: answer, ...refusals },
    },
  });
  const trees = {
    content: {
      'application/json': { schema: schemaOf(scoreBody) },
      'multipart/form-data': form(['gold', 'predicted']),
    },
  };
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return {
    openapi: '3.1.0',
    info: { title: 'speechtree', version, description: 'Parse, clean and score transcribed speech.' },
    paths: {
      '/parse': post(
        'parse',
        'Sentences, trees and disfluencies',
        parseQuery,
        SPEECH,
        rendered(PARSE_FORMATS),
      ),
      '/clean': post(
        'clean',
        'Text without false starts and fillers',
        cleanQuery,
        SPEECH,
        rendered(CLEAN_FORMATS),
      ),
      '/punctuate': post(
        'punctuate',
        'Text with its marks and capitals',
        punctuateQuery,
        SPEECH,
        rendered(CLEAN_FORMATS),
      ),
      '/score': post(
        'score',
        'Predicted trees against gold ones',
        scoreQuery,
        trees,
        json('As `score --json`', 'Scores'),
      ),
      '/view': post(
        'view',
        'Sentences with their drawings',
        transcriptQuery,
        SPEECH,
        json('Each sentence with its tree and pitch as SVG', 'View'),
      ),
      '/health': {
        get: {
          operationId: 'health',
          summary: 'Whether it is serving',
          responses: { 200: json('It is', 'Health'), 503: refusals[503] },
        },
      },
    },
    components: {
      schemas: {
        Sentence: schemaOf(sentence),
        Result: schemaOf(z.object({ sentences: z.array(sentence), text: z.string() })),
        View: schemaOf(view),
        Scores: schemaOf(scores),
        Health: schemaOf(health),
        Error: schemaOf(failure),
      },
    },
  };
}
