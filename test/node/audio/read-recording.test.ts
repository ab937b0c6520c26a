import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readRecording } from '../../../src/node/audio/read-recording.js';
import { channelSamples, recordingFromBlocks } from '../../../src/core/audio/recording.js';
import { Resampler } from '../../../src/core/audio/resample.js';
import { toPcm, wavFile } from '../../support/sound.js';

const sine = (hz: number, rateHz: number) =>
  Float32Array.from(
    { length: rateHz / 5 },
    (_, index) => 0.5 * Math.sin((2 * Math.PI * hz * index) / rateHz),
  );

const sphere = (fields: string[], bytes: number[]) =>
  Buffer.concat([
    Buffer.from(
      ['NIST_1A', '   1024', 'sample_rate -i 16000', ...fields, 'end_head', ''].join('\n').padEnd(1024),
    ),
    Buffer.from(bytes),
  ]);

const samplesOf = async (bytes: Buffer) =>
  (await readRecording(bytes)).channels.map((channel) => [...channel]);

test('each channel of a WAV file is kept apart', async () => {
  expect(await samplesOf(wavFile(Int16Array.of(1, -2, 300, -400), { channels: 2 }))).toEqual([
    [1, 300],
    [-2, -400],
  ]);
});

test.each([
  ['with its padding', 'iXML\x05\0\0\0<a/>\n\0'],
  ['without its padding', 'iXML\x05\0\0\0<a/>\n'],
])('a chunk of odd size %s may come before the sound', async (_, chunk) => {
  const plain = wavFile(Int16Array.of(1, -2));
  const file = Buffer.concat([plain.subarray(0, 36), Buffer.from(chunk), plain.subarray(36)]);
  expect(await samplesOf(file)).toEqual([[1, -2]]);
});

test('RF64 is read as WAV', async () => {
  const plain = wavFile(Int16Array.of(1, -2)).fill(0xff, 40, 44);
  const start = Buffer.from('RF64\xff\xff\xff\xffWAVEds64\x1c'.padEnd(48, '\0'), 'latin1');
  expect(await samplesOf(Buffer.concat([start, plain.subarray(12)]))).toEqual([[1, -2]]);
});

test('μ-law and A-law have the values of G.711', async () => {
  expect(await samplesOf(wavFile(Uint8Array.of(0xff, 0xf0, 0x60), { bits: 8, format: 7 }))).toEqual([
    [0, 120, -372],
  ]);
  expect(await samplesOf(wavFile(Uint8Array.of(0xd5, 0x55, 0xc5), { bits: 8, format: 6 }))).toEqual([
    [8, -8, 264],
  ]);
});

test('SPHERE is read in either byte order and in μ-law', async () => {
  expect(await samplesOf(sphere(['sample_byte_format -s2 01'], [1, 2, 3, 0]))).toEqual([[513, 3]]);
  expect(await samplesOf(sphere(['sample_byte_format -s2 10'], [1, 2, 3, 0]))).toEqual([[258, 768]]);
  expect(await samplesOf(sphere(['channel_count -i 2', 'sample_coding -s4 ulaw'], [0xf0, 0x60]))).toEqual([
    [120],
    [-372],
  ]);
});

test.each([8000, 11025, 22050, 44100, 48000, 44055])(
  'a tone at %i Hz keeps its shape and its timing',
  async (rateHz) => {
    const [heard] = (await readRecording(wavFile(toPcm(sine(440, rateHz)), { rateHz }))).channels;
    const wanted = toPcm(sine(440, 16_000));
    expect(heard.length).toBe(3200);
    expect(
      Math.max(...wanted.slice(50, -50).map((value, index) => Math.abs(value - heard[index + 50]))),
    ).toBeLessThan(100);
  },
);

test('sound above the new rate is removed, not folded down', () => {
  expect(Math.max(...new Resampler(48_000, 16_000).push(sine(12_000, 48_000)).slice(50))).toBeLessThan(0.005);
});

test('resampling does not depend on where the blocks are cut', async () => {
  const signal = sine(440, 44_100).slice(0, 500);
  await fc.assert(
    fc.property(fc.integer({ min: 2000, max: 96_000 }), fc.nat(500), (rateHz, cut) => {
      const [whole, parts] = [0, 1].map(() => new Resampler(rateHz, 16_000));
      expect([
        ...parts.push(signal.slice(0, cut)),
        ...parts.push(signal.slice(cut)),
        ...parts.finish(),
      ]).toEqual([...whole.push(signal), ...whole.finish()]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a stereo file that opens with two equal channels has two all through', async () => {
  const blocks = [[[0.5]], [[0], [1]]].map((block) => ({
    channelData: block.map((values) => Float32Array.from(values)),
    sampleRate: 16_000,
  }));
  expect((await recordingFromBlocks(blocks)).channels.map((channel) => [...channel])).toEqual([
    [16384, 0],
    [16384, 32767],
  ]);
});

test('a truncated file gives the sound that it has', async () => {
  expect(await samplesOf(wavFile(Int16Array.of(1, 2, 3, 4)).subarray(0, -3))).toEqual([[1, 2]]);
});

test.each([
  ['the file is empty', Buffer.alloc(0)],
  ['this is not a WAV, FLAC, MP3, Ogg or SPHERE recording', Buffer.from('so this is a transcript')],
  ['this is text, not a recording', Buffer.from('\ufeffFile type = "ooTextFile"', 'utf16le')],
  ['the file holds no sound', wavFile(Int16Array.of(1)).subarray(0, 30)],
  ['a sample rate of 0 Hz cannot be right', wavFile(Int16Array.of(1), { rateHz: 0 })],
  ['convert the file with sph2pipe', sphere(['sample_coding -s26 pcm,embedded-shorten-v2.00'], [1])],
  ['the SPHERE header is cut short', sphere([], []).subarray(0, 100)],
  ['nowhere.wav: no such file', 'nowhere.wav'],
])('the message is "%s"', async (message, source) => {
  await expect(readRecording(source)).rejects.toThrow(message);
});

test('a missing channel is named', () => {
  expect(() => channelSamples({ file: 'a.wav', channels: [Int16Array.of(1)] }, 1)).toThrow(
    'a.wav: there is no channel 2: the recording has 1',
  );
});

test('a recording past the limit is refused', async () => {
  await expect(readRecording(wavFile(new Int16Array(16_000 * 121)), { maxSeconds: 120 })).rejects.toThrow(
    'the channels hold more than 2 minutes in all',
  );
});
