// Opus and Vorbis packets, decoded by libopus and libvorbis.
import { createRequire } from 'node:module';
import type { Samples } from '../../core/audio/recording.js';

export interface PacketDecoder {
  /** How many samples at the start only warm the decoder up. They are not given out. */
  readonly skippedSamples: number;
  /** Takes every packet of the stream in order. A header gives nothing. */
  decode(packet: Buffer): Samples | undefined;
}

/** The header is that of RFC 7845, section 5.1. */
async function openOpus(header: Buffer): Promise<PacketDecoder> {
  const { OpusDecoder } = await import('opus-decoder');
  const [channels, preSkip, hasMapping] = [header[9], header.readUInt16LE(10), header[18] !== 0];
  const opus = new OpusDecoder({
    channels,
    preSkip,
    ...(hasMapping && {
      streamCount: header[19],
      coupledStreamCount: header[20],
      channelMappingTable: [...header.subarray(21, 21 + channels)],
    }),
  });
  await opus.ready;
  let headersLeft = 2;
  return {
    skippedSamples: preSkip,
    decode(packet) {
      if (headersLeft-- > 0) return undefined;
      const block = opus.decodeFrame(packet);
      if (block.errors.length > 0) throw new Error('an Opus packet is damaged');
      return block;
    },
  };
}

/** Each method calls `done` before it returns. */
interface OgvDecoder {
  readonly audioFormat: { readonly rate: number } | null;
  audioBuffer: Float32Array[] | null;
  init(done: () => void): void;
  processHeader(packet: Uint8Array, done: () => void): void;
  processAudio(packet: Uint8Array, done: () => void): void;
}

const ignore = (): void => {};

async function openVorbis(): Promise<PacketDecoder> {
  const create = createRequire(import.meta.url)('ogv/dist/ogv-decoder-audio-vorbis-wasm.js');
  const vorbis: OgvDecoder = await create({ print: ignore, printErr: ignore });
  vorbis.init(ignore);
  return {
    skippedSamples: 0,
    decode(packet) {
      if (!vorbis.audioFormat) return void vorbis.processHeader(packet, ignore);
      vorbis.processAudio(packet, ignore);
      const channelData = vorbis.audioBuffer;
      vorbis.audioBuffer = null;
      return channelData?.length ? { channelData, sampleRate: vorbis.audioFormat.rate } : undefined;
    },
  };
}

/** `header` is the stream's first packet. */
export const openOggCodec = (header: Buffer): Promise<PacketDecoder> =>
  header.toString('latin1', 0, 8) === 'OpusHead' ? openOpus(header) : openVorbis();
