import { expect, test } from '@jest/globals';
import { cleanPitch } from '../../../src/core/audio/prosody/pitch-contour.js';
import { fillGaps, fillGapsSmoothly, smooth } from '../../../src/core/audio/prosody/signal.js';
import { pitchCue } from '../../../src/core/audio/prosody/wavelet/cues.js';
import { followLines, positionOf } from '../../../src/core/audio/prosody/wavelet/lines.js';
import { waveletTransform } from '../../../src/core/audio/prosody/wavelet/transform.js';

const near = (values: number[], digits = 3) => values.map((value) => expect.closeTo(value, digits));
const bump = (at: number, centre: number, width: number) => Math.exp(-(((at - centre) / width) ** 2));
const signalOf = (length: number, value: (at: number) => number) =>
  Float64Array.from({ length }, (_, at) => value(at));

test('the transform gives the coefficients of pycwt 0.4, scaled for reconstruction', () => {
  const signal = signalOf(2048, (at) => bump(at, 1000, 12) - 0.5 * bump(at, 1040, 6));
  expect(waveletTransform(signal, [4, 8, 16]).map((row) => [row[1000], row[1020], row[1040]])).toEqual([
    near([0.0291, -0.0097, -0.0304]),
    near([0.0607, -0.0161, -0.0342]),
    near([0.0703, -0.003, -0.0431]),
  ]);
});

test('the scales add up to the signal', () => {
  const sine = signalOf(3000, (at) => Math.sin(at / 10));
  const rows = waveletTransform(
    sine,
    Array.from({ length: 26 }, (_, step) => 2 ** (step / 4 - 0.5)),
  );
  for (const at of [1480, 1495, 1510])
    expect(rows.reduce((sum, row) => sum + row[at], 0)).toBeCloseTo(sine[at], 1);
});

test('where two lines meet, the stronger goes on', () => {
  const signal = signalOf(400, (at) => bump(at, 190, 6) + 0.6 * bump(at, 212, 6));
  const rows = waveletTransform(signal, [4, 6, 9, 14, 20, 30]);
  const lines = followLines(
    rows,
    rows.map(() => 30),
    1,
  ).filter(({ strength }) => strength > 0.02);
  expect(lines.map(({ path }) => path.length)).toEqual([6, 3]);
  expect(lines.map(positionOf)).toEqual(near([190, 212], -0.5));
});

test("smooth filling gives the values of SciPy's PCHIP between the inner knots", () => {
  const filled = fillGapsSmoothly(Float64Array.of(0, NaN, 1, NaN, NaN, NaN, 4, NaN, NaN, 4.5, 2));
  expect([...filled.subarray(2, 10)]).toEqual(near([1, 1.7493, 2.6611, 3.4924, 4, 4.2473, 4.4292, 4.5]));
});

test('straight filling holds the ends, and smoothing keeps a level of any length', () => {
  expect([...fillGaps(Float64Array.of(NaN, 1, NaN, 3, NaN))]).toEqual([1, 1, 2, 3, 3]);
  for (const length of [1, 2, 50])
    expect([
      ...smooth(
        signalOf(length, () => 2),
        20,
      ),
    ]).toEqual(near(Array(length).fill(2)));
});

test('halved pitch and a stray squeak are dropped, and a real accent is kept', () => {
  const f0Hz = signalOf(200, (at) => 200 + 100 * bump(at, 50, 10));
  f0Hz.fill(100, 120, 126).fill(0, 170).fill(550, 190, 196);
  const pitch = cleanPitch(f0Hz);
  expect(2 ** (pitch[50] / 12)).toBeCloseTo(300);
  expect([pitch[123], pitch[193]]).toEqual([NaN, NaN]);
});

test('the pitch cue has no gaps, even across minutes of silence', () => {
  const f0Hz = new Float32Array(20_000).fill(150, 0, 50).fill(200, 19_950);
  expect(pitchCue(f0Hz).every((hz) => hz >= 149 && hz <= 201)).toBe(true);
});
