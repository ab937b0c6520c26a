// Runs the manual's commands on small made-up files. What the model prints is not checked, as it changes with training.
import { expect, test } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import memoize from 'lodash-es/memoize.js';
import { conversationOf, DOCUMENTS } from '../support/documents.js';
import { MANUAL_PAGES, shellBlocksOf } from '../support/manual.js';
import { notes, toPcm, wavFile } from '../support/sound.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const CLI = resolve('dist/cli.js');

/** A block that needs a corpus or trains a model has only its options checked. The tutorial has its own test. */
const TOO_HEAVY = /\b(DATA|EXAMPLES)\b|\bdata\/(switchboard\/)?dev\b|speechtree train/;
/** So do the lines that start the service or call it, which serve.test.ts covers. */
const NEEDS_THE_SERVICE = /^.*(speechtree serve|curl ).*$/gm;
const CALL = /\bspeechtree ((?:corpus |prosody )?[a-z]+)([^|#&>\n]*)/g;

const read = (path: string) => readFileSync(path, 'utf8');
const sentences = [
  'We we left early.',
  'I fixed the bike with a spoon.',
  'She bought a red, uh, a blue car.',
  'Did you call the shop?',
];
const spoken = `${sentences.join('\n')}\n`;
const turns = conversationOf(sentences.map((sentence) => sentence.split(' ')));
const words = turns.flatMap((turn) => turn.words);
const seconds = words[words.length - 1].end + 1;
const json = DOCUMENTS.Whisper(turns);
const wav = wavFile(
  toPcm(
    notes(
      seconds,
      words.map(({ start, end }, index) => [start, end, 110 + 20 * (index % 4)]),
    ),
  ),
);
const [gold, predicted] = ['gold', 'predicted'].map((name) => read(`examples/${name}.mrg`));

/** The files that the manual expects its reader to have. */
const FILES: Record<string, string | Buffer> = {
  'call.json': json,
  'talk.json': json,
  'calls/first.json': json,
  'call.wav': wav,
  'talk.wav': wav,
  'calls/first.wav': wav,
  'clips/first.wav': wavFile(toPcm(notes(1, [[0.1, 0.9, 140]]))),
  'call.ctm': DOCUMENTS.CTM(turns),
  'call.srt': DOCUMENTS.SRT(turns),
  'talk.TextGrid': [
    `File type = "ooTextFile"\nObject class = "TextGrid"\n\n0 ${seconds} <exists> 1`,
    `"IntervalTier" "words" 0 ${seconds} ${words.length}`,
    ...words.map(({ start, end, word }) => `${start} ${end} "${word}"`),
  ].join('\n'),
  'meeting.vtt': read('examples/meeting.vtt'),
  'export.csv': Buffer.from('speaker,said\nA,"Uh, the café is shut."\n', 'latin1'),
  'talk.cha': '@UTF8\n@Begin\n@Participants:\tPAR Participant\n*PAR:\twe [/] we left early .\n@End\n',
  'call.jsonl': gold
    .trim()
    .split('\n')
    .map((tree, index) => `${JSON.stringify({ tree, words: turns[index].words.map(timedLeaf) })}\n`)
    .join(''),
  'sentences.txt': spoken.toLowerCase().replace(/[,.?]/g, ''),
  'spoken.txt': spoken,
  'wanted.txt': spoken,
  'story.txt': spoken,
  'gold.mrg': gold,
  'baseline.mrg': predicted,
  'predicted.mrg': predicted,
  'my-trees/first.mrg': gold,
  'COLLINS.prm': 'LABELED 1\nDELETE_LABEL TOP\n',
  // This records each failure, because a pipe or `$(…)` would hide it from the shell.
  'bin/speechtree': `#!/bin/sh\n"$NODE" "$CLI" "$@" || { echo "speechtree $*" >> failures; exit 1; }\n`,
};

function timedLeaf({ bare, start, end }: (typeof words)[number]) {
  return { word: bare, start, end };
}

function readersFolder(): string {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  cpSync('examples', join(folder, 'examples'), { recursive: true, filter: (path) => !path.endsWith('web') });
  return folder;
}

const callsOf = (block: string) => [...block.matchAll(CALL)];
const runnableBlocksOf = (page: string) =>
  shellBlocksOf(page)
    .filter((block) => !TOO_HEAVY.test(block))
    .map((block) => block.replace(NEEDS_THE_SERVICE, ''))
    .filter((block) => callsOf(block).length > 0);

test.each(MANUAL_PAGES.filter((page) => runnableBlocksOf(page).length > 0))(
  'the commands of %s succeed',
  (page) => {
    const folder = readersFolder();
    const { status, stderr } = spawnSync('bash', ['-ec', runnableBlocksOf(page).join('\n')], {
      cwd: folder,
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe'],
      env: {
        ...process.env,
        PATH: `${join(folder, 'bin')}${delimiter}${process.env.PATH}`,
        NODE: process.execPath,
        CLI,
        // No command may need the aligner, even where it is cached.
        HF_HUB_OFFLINE: '1',
        HF_HUB_CACHE: join(folder, 'cache'),
        SLURM_ARRAY_TASK_ID: '1',
      },
    });
    const failures = join(folder, 'failures');
    expect(existsSync(failures) ? read(failures) + stderr : '').toBe('');
    expect(status).toBe(0);
  },
);

test('the commands that are not run exist, and have the options that the manual gives them', () => {
  const helpOf = memoize((command: string) =>
    execFileSync(process.execPath, [CLI, ...command.split(' '), '--help'], { encoding: 'utf8' }),
  );
  const calls = MANUAL_PAGES.flatMap(shellBlocksOf)
    .flatMap((block) => (TOO_HEAVY.test(block) ? [block] : (block.match(NEEDS_THE_SERVICE) ?? [])))
    .flatMap(callsOf);
  expect(calls.length).toBeGreaterThan(0);
  for (const [, command, rest] of calls) {
    expect(helpOf(command)).toContain(`Usage: speechtree ${command}`);
    for (const option of rest.match(/--[a-z-]+/g) ?? []) expect(helpOf(command)).toContain(`${option} `);
  }
});
