// Needs praat and ffmpeg, and downloads facebook/wav2vec2-base-960h once.
import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { boundaryErrors, TIMED_SAMPLES } from '../../bench/audio/boundaries.js';
import { agreementWithPraat, recordingsUnder } from '../../bench/audio/praat-agreement.js';
import { attachAudio } from '../../src/node/audio/attach-recording.js';
import { measureFrames } from '../../src/core/audio/measure.js';
import { readRecording } from '../../src/node/audio/read-recording.js';
import { quantiles } from '../../src/core/audio/statistics.js';
import { readText } from '../../src/node/read-text.js';
import { readTranscript } from '../../src/core/documents/read.js';
import { splitWords } from '../../src/core/documents/stretches.js';
import { sharedPath } from '../support/shared.js';
import { notes, toPcm, wavFile } from '../support/sound.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const samples = sharedPath('samples');

test("pitch agrees with Praat's", async () => {
  const { voicingAgreement, grossErrors } = await agreementWithPraat(
    recordingsUnder(samples).filter((_, index) => index % 8 === 0),
  );
  expect(voicingAgreement).toBeGreaterThanOrEqual(90);
  expect(grossErrors).toBeLessThanOrEqual(3);
});

test.each([
  ['small-english/mfa/cold_corpus.wav', 0],
  ['emu-tobi/msajc003.wav', 55],
  ['emu-tobi/msajc003.wav', 450],
])("pitch agrees with Praat's for a very low or high voice: %s, shifted to %i Hz", async (name, medianHz) => {
  const { voicingAgreement, grossErrors } = await agreementWithPraat([join(samples, name)], medianHz);
  expect(voicingAgreement).toBeGreaterThanOrEqual(90);
  expect(grossErrors).toBeLessThan(5);
});

test.each(['flac', 'mp3', 'opus', 'm4a'])(
  '%s keeps two channels apart and on time, and half a file is no crash',
  async (ending) => {
    const folder = temporaryFolder();
    const sides = [toPcm(notes(3, [[1, 2, 120]], 48_000)), toPcm(notes(3, [[1.5, 2.5, 210]], 48_000))];
    const stereo = Int16Array.from(
      { length: 2 * sides[0].length },
      (_, index) => sides[index % 2][index >> 1],
    );
    writeFileSync(join(folder, 'in.wav'), wavFile(stereo, { rateHz: 48_000, channels: 2 }));
    execFileSync('ffmpeg', ['-v', 'error', '-i', 'in.wav', `out.${ending}`], { cwd: folder });
    const bytes = readFileSync(join(folder, `out.${ending}`));
    const measured = (await readRecording(bytes)).channels.map((one) => measureFrames(one));
    expect(measured.map(({ f0Hz }) => Math.round(f0Hz[175]))).toEqual([120, 210]);
    expect(measured.map(({ energyDb }) => energyDb.findIndex((level) => level > -20))).toEqual([100, 150]);
    const half = await readRecording(bytes.subarray(0, bytes.length / 2)).then(
      ({ channels }) => channels[0].length < 40_000,
      (error) => error.name === 'InputError',
    );
    expect(half).toBe(true);
  },
);

test('an MP3 file that ends in a tag is read whole', async () => {
  const input = wavFile(toPcm(notes(1, [[0, 1, 120]], 16_000)));
  const file = join(temporaryFolder(), 'a.mp3');
  execFileSync('ffmpeg', ['-v', 'error', '-i', '-', '-metadata', 'title=Call', '-write_id3v1', '1', file], {
    input,
  });
  expect((await readRecording(file)).channels[0]).toHaveLength(16_000);
});

test('a FLAC file that has lost its end is refused, and one inside Ogg is read', async () => {
  const input = wavFile(toPcm(notes(3, [[0, 3, 120]], 16_000)));
  const encoded = (name: string) => {
    const file = join(temporaryFolder(), name);
    execFileSync('ffmpeg', ['-v', 'error', '-i', '-', '-c:a', 'flac', file], { input });
    return readFileSync(file);
  };
  await expect(readRecording(encoded('a.flac').subarray(0, -5000))).rejects.toThrow('damaged or cut short');
  expect((await readRecording(encoded('a.oga'))).channels[0]).toHaveLength(48_000);
});

test("aligned boundaries are within 50 ms of the TextGrids' at the median", async () => {
  const errors = await boundaryErrors(
    samples,
    TIMED_SAMPLES.filter((_, index) => index % 2 === 0),
  );
  expect(quantiles(errors, 0.5)[0]).toBeLessThanOrEqual(0.05);
}, 600_000);

test('a recording of other words gives no times', async () => {
  const words = splitWords('we took the early train because the road was closed and nobody had told us');
  const { warnings } = await attachAudio(
    { stretches: [{ words }] },
    join(samples, 'wavelet-toolkit/samples/libritts/LJ050-0276.wav'),
  );
  expect(warnings).toEqual([expect.stringContaining('the recording does not match the words')]);
}, 600_000);

test('a hoarse voice in noise still matches its own word times', async () => {
  const path = join(samples, 'small-english/mfa/cold_corpus');
  const { warnings } = await attachAudio(readTranscript(await readText(`${path}.TextGrid`)), `${path}.wav`);
  expect(warnings).toEqual([]);
});
