// Every other format is read by the user's own ffmpeg, since the decoders for them on npm are GPL or LGPL.
import { spawn } from 'node:child_process';
import { mkdtempDisposable, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Samples } from '../../core/audio/recording.js';
import { InputError } from '../../core/input-error.js';
import { decodeWav } from './wav.js';

const OWN_FORMATS = 'this is not a WAV, FLAC, MP3, Ogg or SPHERE recording';

/** Containers of sound alone. A playlist would make ffmpeg open other files, which an upload must never do. */
const DEMUXERS =
  'mov,matroska,aac,aiff,caf,amr,asf,avi,flv,mpeg,mpegts,ogg,flac,mp3,w64,au,ac3,eac3,dts,wv,ape,tta,mpc8,dsf';

async function* run(path: string, file?: string): AsyncGenerator<Samples> {
  const input = ['-protocol_whitelist', 'file', '-format_whitelist', DEMUXERS, '-i', `file:${path}`];
  const output = ['-map', '0:a:0', '-map_metadata', '-1', '-c:a', 'pcm_f32le', '-f', 'wav', 'pipe:1'];
  const ffmpeg = spawn('ffmpeg', ['-nostdin', '-v', 'error', ...input, ...output], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const fault = new Promise<string | undefined>((resolve) => {
    ffmpeg.on('error', () => resolve('; M4A and other formats are read by ffmpeg, which is not on the PATH'));
    ffmpeg.on('close', (status) =>
      resolve(status === 0 ? undefined : ', and ffmpeg cannot read sound from it'),
    );
  });
  try {
    yield* decodeWav(ffmpeg.stdout);
    if (await fault) throw new InputError(`${OWN_FORMATS}${await fault}`, { file });
  } finally {
    ffmpeg.kill('SIGKILL');
  }
}

/** An M4A file often has its index at the end, so ffmpeg needs a file that it can seek in, and not a pipe. */
export async function* decodeWithFfmpeg(
  chunks: AsyncIterable<Buffer>,
  path?: string,
  file?: string,
): AsyncGenerator<Samples> {
  if (path !== undefined && (await stat(path)).isFile()) return yield* run(path, file);
  await using folder = await mkdtempDisposable(join(tmpdir(), 'speechtree-'));
  const copy = join(folder.path, 'recording');
  await writeFile(copy, chunks);
  yield* run(copy, file);
}
