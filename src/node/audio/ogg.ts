// The Ogg container (RFC 3533). The packages that read it are LGPL, or depend on one that is.
import type { Samples } from '../../core/audio/recording.js';
import { InputError } from '../../core/input-error.js';
import { openOggCodec, type PacketDecoder } from './ogg-codecs.js';
import { sliceSamples } from './slice-samples.js';

interface Page {
  readonly isFirst: boolean;
  readonly isLast: boolean;
  /** How many samples have been coded when the page ends. */
  readonly granule: number;
  readonly stream: number;
  readonly sequence: number;
  /** The length of each piece of the body. A piece shorter than 255 bytes ends a packet. */
  readonly lacing: Buffer;
  readonly body: Buffer;
}

const HEADER_BYTES = 27;

async function* pagesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Page> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of chunks) {
    bytes = Buffer.concat([bytes, chunk]);
    while (bytes.length >= HEADER_BYTES) {
      const start = bytes.indexOf('OggS');
      if (start !== 0) {
        bytes = bytes.subarray(start < 0 ? -3 : start);
        continue;
      }
      const bodyStart = HEADER_BYTES + bytes[HEADER_BYTES - 1];
      const lacing = bytes.subarray(HEADER_BYTES, bodyStart);
      const end = lacing.reduce((sum, length) => sum + length, bodyStart);
      if (end > bytes.length) break;
      yield {
        isFirst: (bytes[5] & 2) !== 0,
        isLast: (bytes[5] & 4) !== 0,
        granule: Number(bytes.readBigInt64LE(6)),
        stream: bytes.readUInt32LE(14),
        sequence: bytes.readUInt32LE(18),
        lacing,
        body: bytes.subarray(bodyStart, end),
      };
      bytes = bytes.subarray(end);
    }
  }
}

/** One logical stream. A file may hold several, one after another. */
class OggStream {
  private pieces: Buffer[] = [];
  private nextSequence: number;

  /** In samples, on the clock of the granules. */
  private position: number;

  constructor(
    private readonly decoder: PacketDecoder,
    private readonly first: Page,
  ) {
    this.nextSequence = first.sequence;
    this.position = decoder.skippedSamples;
  }

  /** False if a page has gone missing before this one. */
  expects({ stream, sequence }: Page): boolean {
    return stream === this.first.stream && sequence === this.nextSequence;
  }

  *decode({ lacing, body, isLast, granule }: Page): Generator<Samples> {
    this.nextSequence++;
    let at = 0;
    for (const length of lacing) {
      this.pieces.push(body.subarray(at, (at += length)));
      const block = length < 255 && this.decoder.decode(Buffer.concat(this.pieces.splice(0)));
      if (!block) continue;
      yield isLast ? sliceSamples(block, 0, Math.max(0, granule - this.position)) : block;
      this.position += block.channelData[0].length;
    }
  }
}

/** Whether the file opens with a stream of Opus or Vorbis, and has no other beside it. */
export function isOggAudio(head: Buffer): boolean {
  const second = head.indexOf('OggS', 4);
  return (
    /^OggS.{24}(OpusHead|.vorbis)/s.test(head.toString('latin1', 0, 36)) &&
    (second < 0 || !(head[second + 5] & 2))
  );
}

export async function* decodeOgg(chunks: AsyncIterable<Buffer>, file?: string): AsyncGenerator<Samples> {
  let stream: OggStream | undefined;
  for await (const page of pagesOf(chunks)) {
    if (page.isFirst) stream = new OggStream(await openOggCodec(page.body), page);
    // A lost page would shift every later time.
    if (!stream?.expects(page))
      throw new InputError('the recording is damaged: part of it is missing', { file });
    yield* stream.decode(page);
  }
}
