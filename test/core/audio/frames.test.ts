import { expect, test } from '@jest/globals';
import { Autocorrelator } from '../../../src/core/audio/autocorrelate.js';
import { cropFrames, joinFrames } from '../../../src/core/audio/intervals.js';
import { measureFrames } from '../../../src/core/audio/measure.js';
import { speakerNorms, normaliseFrames } from '../../../src/core/audio/normalise.js';
import { readRecording } from '../../../src/node/audio/read-recording.js';
import { notes, toPcm, type Note } from '../../support/sound.js';

const measure = (seconds: number, ...played: Note[]) => measureFrames(toPcm(notes(seconds, played)));
const sine = (hz: number) =>
  toPcm(new Float32Array(8000).map((_, index) => 0.5 * Math.sin((2 * Math.PI * hz * index) / 16_000)));

test.each([8000, 44_100])(
  'a tone that steps at 0.6 s steps in the frame at 0.6 s, at %i Hz',
  async (sampleRate) => {
    const samples = notes(
      1.2,
      [
        [0.2, 0.6, 150],
        [0.6, 1, 200],
      ],
      sampleRate,
    );
    const { f0Hz, energyDb } = measureFrames(
      (await readRecording({ channelData: [samples], sampleRate })).channels[0],
    );
    expect([...f0Hz.slice(22, 60)].map(Math.round).slice(0, -1)).toEqual(Array(37).fill(150));
    expect([...f0Hz.slice(62, 99)].map(Math.round)).toEqual(Array(37).fill(200));
    expect([f0Hz[59] < 175, f0Hz[61] > 175]).toEqual([true, true]);
    expect([f0Hz[17], f0Hz[103]]).toEqual([0, 0]);
    expect([18, 20, 100, 102].map((frame) => energyDb[frame] > -25)).toEqual([false, true, true, false]);
  },
);

test.each([42, 55, 78, 110, 233, 410, 590, 900])('a voice at %i Hz is measured to within a hertz', (hz) => {
  expect(Math.abs(measure(0.4, [0, 0.4, hz]).f0Hz[20] - hz)).toBeLessThan(1);
});

test('a given floor or ceiling replaces the one that is found', () => {
  const samples = toPcm(notes(0.4, [[0, 0.4, 200]]));
  expect(measureFrames(samples, { pitchCeiling: 150 }).f0Hz[20]).toBeCloseTo(100, 0);
  expect(measureFrames(samples, { pitchFloor: 260 }).f0Hz[20]).not.toBeCloseTo(200, -2);
  expect(() => measureFrames(samples, { pitchFloor: 300, pitchCeiling: 200 })).toThrow('must be below');
  expect(() => measureFrames(samples, { pitchFloor: NaN })).toThrow('from 20 to 1600 Hz');
});

test('a low voice that says little beside a high one has a range of its own', () => {
  const samples = toPcm(
    notes(6, [
      [0, 5.5, 260],
      [5.6, 6, 58],
    ]),
  );
  const speakers = [[{ start: 0, end: 5.5 }], [{ start: 5.6, end: 6 }]];
  const { f0Hz } = measureFrames(samples, { speakers });
  expect([f0Hz[100], f0Hz[580]].map(Math.round)).toEqual([260, 58]);
});

test('frames run on unbroken through a long recording', () => {
  expect(new Set([...measure(11, [0, 11, 120]).f0Hz.slice(5, -5)].map(Math.round))).toEqual(new Set([120]));
});

test('a sine of half the full scale has -9 dB, in the bands that hold it', () => {
  const [low, high] = [measureFrames(sine(500)), measureFrames(sine(2500))];
  expect(low.energyDb[25]).toBeCloseTo(-9.03, 0);
  expect(high.energyDb[25]).toBeCloseTo(-9.03, 0);
  expect([low.lowShare[25], high.highShare[25]]).toEqual([expect.closeTo(1), expect.closeTo(1)]);
});

test.each([
  ['silence', new Int16Array(3200)],
  ['a constant offset', new Int16Array(3200).fill(900)],
  ['one sample', Int16Array.of(7)],
  ['noise', toPcm(notes(0.2, []).map((value) => value * 500))],
])('%s has no pitch and no NaN', (_, samples) => {
  const measured = measureFrames(samples);
  expect(measured.f0Hz.filter(Boolean)).toHaveLength(0);
  expect(normaliseFrames(measured).values.every(Number.isFinite)).toBe(true);
});

test('a quiet high voice and a loud low one have the same frames for the same tune', () => {
  const tuneOf = (hz: number, amplitude: number) => {
    const played = [1, 1.2, 1.5].map((ratio, index): Note => [
      index * 0.3,
      (index + 1) * 0.3,
      hz * ratio,
      amplitude,
    ]);
    const { values } = normaliseFrames(measure(0.9, ...played));
    return [15, 45, 75].flatMap((frame) => [values[frame * 6 + 1], values[frame * 6 + 3]]);
  };
  const expected = [-0.61, 0, 0, 0, 0.74, 0].map((value) => expect.closeTo(value, 0.7));
  expect(tuneOf(100, 0.4)).toEqual(expected);
  expect(tuneOf(220, 0.02)).toEqual(expected);
});

test("a voice is described by its own speaker's words alone", () => {
  const measured = measure(1, [0, 0.3, 100], [0.4, 1, 240]);
  expect(speakerNorms(measured, [{ start: 0, end: 0.3 }]).medianF0Hz).toBeCloseTo(100, 0);
  expect(speakerNorms(measured).medianF0Hz).toBeCloseTo(240, 0);
});

test('cropped frames join into the whole again', () => {
  const frames = { startSeconds: 2, values: Float32Array.from({ length: 60 }, (_, index) => index) };
  const parts = [cropFrames(frames, { start: 0, end: 2.06 }), cropFrames(frames, { start: 2.04, end: 9 })];
  expect([parts[1].startSeconds, parts[1].values[0]]).toEqual([2.04, 24]);
  expect(joinFrames(parts)).toEqual(frames);
});

test('autocorrelation by transforms equals the sums that define it', () => {
  const signal = new Float64Array(512);
  signal.set(notes(0.02, [[0, 0.02, 130]]));
  const lags = new Float64Array(114);
  new Autocorrelator(512).correlate(signal, lags);
  const sumAt = (lag: number) => signal.reduce((sum, value, at) => sum + value * (signal[at + lag] ?? 0), 0);
  expect([...lags].map((value) => value / lags[0])).toEqual(
    [...lags.keys()].map((lag) => expect.closeTo(sumAt(lag) / sumAt(0), 9)),
  );
});
