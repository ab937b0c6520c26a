import { expect, test } from '@jest/globals';
import { drawFrames } from '../../src/core/output/drawing/frames-plot.js';
import { frameRows, frameTracks } from '../../src/prosody/frames.js';
import { notes, recordingOf } from '../support/sound.js';

const sound = notes(1.2, [
  [0.1, 0.5, 100],
  [0.7, 1.1, 250],
]);
const transcript = {
  stretches: [
    { speaker: 'A', words: [{ word: '<b>so', start: 0.1, end: 0.5 }] },
    { speaker: 'B', words: [{ word: 'yes', start: 0.7, end: 1.1 }] },
  ],
};

test("a frame has its time, its pitch in hertz or null, and values for its own speaker's voice", async () => {
  const [track] = await frameTracks(recordingOf(sound), { transcript });
  const rows = [...frameRows([track], { start: 0, end: Infinity })];
  expect(rows).toHaveLength(120);
  expect([rows[30], rows[60], rows[90]]).toMatchObject([
    { time: 0.3, f0: expect.closeTo(100, 0), logF0: expect.closeTo(0, 1), speaker: 'A' },
    { time: 0.6, f0: null, voicing: 0, word: null },
    { time: 0.9, f0: expect.closeTo(250, 0), logF0: expect.closeTo(0, 1), word: 'yes' },
  ]);
});

test('a channel that copies another is listed once', async () => {
  const tracks = await frameTracks(recordingOf(sound, sound, notes(1.2, [])));
  expect(tracks.map(({ channel }) => channel)).toEqual([1, 3]);
});

test('the plot has a stroke for each voiced stretch, and the words as text', async () => {
  const [track] = await frameTracks(recordingOf(sound), { transcript });
  const svg = drawFrames([{ ...track, title: '' }], { start: 0, end: 1.2 });
  expect(svg.match(/h0/g)).toHaveLength(2);
  expect(svg).toContain('>&lt;b&gt;so</text>');
  expect(svg).not.toContain('NaN');
});
