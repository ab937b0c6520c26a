// Each decoder against ffmpeg, which makes the files and decodes them too.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { readRecording } from '../../src/node/audio/read-recording.js';
import { COMMAND } from '../support/command.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const folder = temporaryFolder();
const ffmpeg = (options: string) =>
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...options.split(' ')], { cwd: folder });
// A rising tone on each side, so that a shift in time shows.
ffmpeg('-f lavfi -i aevalsrc=0.4*sin(900*t+300*t*t)|0.4*sin(500*t+700*t*t):d=2.3:s=44100 source.wav');

function encoded(name: string, options = '') {
  ffmpeg(`-i source.wav ${options} ${name}`.replace('  ', ' '));
  return join(folder, name);
}

test.each([
  ['a.flac', ''],
  ['deep.flac', '-sample_fmt s32 -ac 1 -ar 16000'],
  ['a.mp3', ''],
  ['low.mp3', '-ac 1 -ar 16000 -q:a 4'],
  ['phone.mp3', '-ac 1 -ar 8000'],
  ['bare.mp3', '-write_xing 0 -id3v2_version 0'],
  ['a.opus', ''],
  ['mono.opus', '-ac 1 -frame_duration 60'],
  ['a.ogg', '-c:a libvorbis'],
  ['mono.ogg', '-c:a libvorbis -ac 1 -ar 16000'],
  ['a.m4a', ''],
  ['a.mp2', ''],
  ['a.aiff', ''],
  ['a.webm', ''],
  ['flac.oga', '-c:a flac'],
])('%s has the samples that ffmpeg finds in it', async (name, options) => {
  const { channels } = await readRecording(readFileSync(encoded(name, options)));
  ffmpeg(`-i ${name} -c:a pcm_f32le wanted.wav`);
  const wanted = (await readRecording(join(folder, 'wanted.wav'))).channels;
  expect(channels.map(({ length }) => length)).toEqual(wanted.map(({ length }) => length));
  const gaps = channels.map((own, side) =>
    own.reduce((most, value, at) => Math.max(most, Math.abs(value - wanted[side][at])), 0),
  );
  expect(Math.max(...gaps)).toBeLessThan(name.endsWith('opus') ? 100 : 4);
});

test('Ogg files that were joined end to end are read whole', async () => {
  const bytes = readFileSync(encoded('part.opus'));
  expect((await readRecording(Buffer.concat([bytes, bytes]))).channels[0].length).toBe(73_600);
});

test.each(['hole.flac', 'hole.opus'])('%s, which has lost bytes in the middle, is refused', async (name) => {
  const bytes = readFileSync(encoded(name));
  const middle = bytes.length >> 2;
  await expect(
    readRecording(Buffer.concat([bytes.subarray(0, middle), bytes.subarray(middle + 900)])),
  ).rejects.toThrow('is damaged');
});

test('a playlist does not make ffmpeg open another file', async () => {
  writeFileSync(join(folder, 'list'), 'ffconcat version 1.0\nfile source.wav\n');
  await expect(readRecording(join(folder, 'list'))).rejects.toThrow('ffmpeg cannot read sound from it');
});

test('without ffmpeg, M4A gets a message that says what to install', () => {
  const words = ['prosody', 'frames', encoded('talk.m4a')];
  expect(() =>
    execFileSync(process.execPath, [...COMMAND, ...words], { env: { PATH: '' }, stdio: 'pipe' }),
  ).toThrow('M4A and other formats are read by ffmpeg, which is not on the PATH');
});
