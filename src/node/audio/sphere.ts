// NIST SPHERE is a text header and then bare samples, so it is rewritten as WAV for the decoder.
import { InputError } from '../../core/input-error.js';
import { wavHeader } from './wav.js';

const WAV_FORMAT_TAGS: Readonly<Record<string, number>> = { pcm: 1, alaw: 6, ulaw: 7, 'mu-law': 7 };

export function isSphere(head: Buffer): boolean {
  return head.toString('latin1', 0, 7) === 'NIST_1A';
}

function readHeader(head: Buffer, file?: string): { bytes: number; fields: Map<string, string> } {
  const bytes = Number(head.toString('latin1', 7, 16));
  if (!(bytes > 16 && bytes <= head.length)) throw new InputError('the SPHERE header is cut short', { file });
  const lines = head.toString('latin1', 0, bytes).matchAll(/^(\w+) +-\w+ +(\S+)/gm);
  return { bytes, fields: new Map(Array.from(lines, ([, name, value]) => [name, value])) };
}

/** `head` is the start of the file, and `rest` what follows it. */
export async function* sphereAsWav(
  head: Buffer,
  rest: AsyncIterable<Buffer>,
  file?: string,
): AsyncGenerator<Uint8Array> {
  const { bytes, fields } = readHeader(head, file);
  const coding = fields.get('sample_coding') ?? 'pcm';
  if (!Object.hasOwn(WAV_FORMAT_TAGS, coding))
    throw new InputError(`the SPHERE coding "${coding}" is not read: convert the file with sph2pipe`, {
      file,
    });
  const sampleBytes = coding === 'pcm' ? 2 : 1;
  if (Number(fields.get('sample_n_bytes') ?? sampleBytes) !== sampleBytes)
    throw new InputError('SPHERE samples must be 16-bit PCM, μ-law or A-law', { file });
  const rateHz = Math.round(Number(fields.get('sample_rate')));
  const channels = Number(fields.get('channel_count') ?? 1);
  if (!(rateHz > 0 && channels >= 1))
    throw new InputError('the SPHERE header lacks a valid sample_rate or channel_count', { file });
  yield wavHeader(WAV_FORMAT_TAGS[coding], channels, rateHz, sampleBytes);

  const bigEndian = sampleBytes === 2 && fields.get('sample_byte_format') === '10';
  let oddByte: Buffer = Buffer.alloc(0);
  const littleEndian = (chunk: Buffer): Buffer => {
    if (!bigEndian) return chunk;
    const joined = Buffer.concat([oddByte, chunk]);
    const even = joined.length - (joined.length % 2);
    oddByte = joined.subarray(even);
    return joined.subarray(0, even).swap16();
  };
  yield littleEndian(head.subarray(bytes));
  for await (const chunk of rest) yield littleEndian(chunk);
}
