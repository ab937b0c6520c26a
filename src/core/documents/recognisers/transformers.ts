// The speech recognition pipeline of transformers.js and of Transformers. The last chunk's end may be null.
import * as z from 'zod/mini';
import { list, mainLanguage, optionalText, recogniser, speaker, time } from './recogniser.js';
import { whisperStretches } from './whisper.js';

const chunk = z.object({ text: z.string(), timestamp: list(time), speaker, language: optionalText });
const response = z.object({ text: optionalText, chunks: list(chunk), speakers: list(chunk) });

export const transformers = recogniser({
  recognises: (json) => Array.isArray(json.chunks) || (Array.isArray(json.timestamp) && 'text' in json),
  // The chunks are sometimes saved alone.
  schema: z.pipe(
    z.transform((json) => ('timestamp' in Object(json) ? { chunks: [json] } : json)),
    response,
  ),
  listings: (responses) =>
    responses.some((json) => 'timestamp' in json)
      ? ['[].text']
      : ['speakers[].text', 'chunks[].text', 'text'],
  read(responses) {
    const chunks = responses.flatMap(({ text = '', chunks, speakers, anchor }) => {
      if (speakers.length > 0) return speakers;
      return chunks.length > 0 ? chunks : [{ ...chunk.parse({ text }), anchor }];
    });
    return {
      language: mainLanguage(chunks.map(({ language }) => language)),
      stretches: whisperStretches(
        chunks.map(({ timestamp: [start, end], ...rest }) => ({ ...rest, start, end })),
      ),
    };
  },
});
