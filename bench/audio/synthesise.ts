// Usage: npx tsx bench/audio/synthesise.ts EXAMPLES OUT [SENTENCES]
// Has espeak-ng say a sample of the disfluent sentences, with their real pauses, and hears them as `parse --audio` does.
import { execFileSync } from 'node:child_process';
import chunk from 'lodash-es/chunk.js';
import { attachAudio, type AudioOptions } from '../../src/node/audio/attach-recording.js';
import { readRecording } from '../../src/node/audio/read-recording.js';
import { joinSamples } from '../../src/core/audio/recording.js';
import { readExamples, writeExamples } from '../../src/training/corpora/example-file.js';
import type { Example } from '../../src/training/corpora/example.js';
import { framesAround } from '../../src/training/corpora/sentence-frames.js';
import { escapeMarkup } from '../../src/core/output/drawing/markup.js';
import { seededRandom, shuffled } from '../../src/core/tensor/random.js';
import { tokenise } from '../../src/core/tokenise/tokenise.js';

const VOICES = ['en-us', 'en-us+f3', 'en-us+m3', 'en-gb+f4'];
const SENTENCES_PER_RECORDING = 25;
const PAUSE_SECONDS = 0.1;

const isClitic = (text = ''): boolean => /^(n't|'\w*)$/.test(text);

/** The tokens of each written word: "do" and "n't" are said as one. */
function wordsOf({ tokens }: Example): Example['tokens'][] {
  const words: Example['tokens'][number][][] = [];
  for (const token of tokens) {
    if (isClitic(token.text) && words.length > 0) words[words.length - 1].push(token);
    else words.push([token]);
  }
  return words;
}

const spell = (word: Example['tokens']): string => word.map(({ text }) => text).join('');

async function say(example: Example, voice: string): Promise<Int16Array> {
  const markup = wordsOf(example).map((word, index, words) => {
    const pause = (words[index + 1]?.[0].start ?? NaN) - (word[word.length - 1].end ?? NaN);
    const silence = pause >= PAUSE_SECONDS ? `<break time="${Math.round(pause * 1000)}ms"/>` : '';
    return escapeMarkup(spell(word)).replaceAll('&#39;', "'") + silence;
  });
  const input = `${markup.join(' ')}${example.question ? '?' : '.'}`;
  const wav = execFileSync('espeak-ng', ['-m', '-v', voice, '-s', '190', '--stdout'], {
    input,
    maxBuffer: 1e8,
  });
  return (await readRecording(wav)).channels[0];
}

async function synthesise(
  examples: readonly Example[],
  voice: string,
  options: AudioOptions,
): Promise<Example[]> {
  const sounds: Int16Array[] = [];
  for (const example of examples) sounds.push(await say(example, voice));
  const stretches = examples.map((example) => ({
    words: wordsOf(example).map((word) => ({ word: spell(word) })),
  }));
  const { transcript, frames, warnings } = await attachAudio(
    { stretches },
    { channels: [joinSamples(sounds)] },
    options,
  );
  for (const warning of warnings) console.error(warning);
  return examples.flatMap((example, index) => {
    const timed = tokenise(transcript.stretches[index].words);
    if (timed.length !== example.tokens.length) return [];
    const tokens = example.tokens.map((token, at) => ({
      ...token,
      start: timed[at].start,
      end: timed[at].end,
    }));
    return { ...example, tokens, ...framesAround(tokens, frames[index]) };
  });
}

const [path, out, count = Infinity] = process.argv.slice(2);
const disfluent = (await readExamples(path)).filter(({ labels }) => labels.reparandum?.includes(1));
const recordings = chunk(
  shuffled(disfluent, seededRandom(1)).slice(0, Number(count)),
  SENTENCES_PER_RECORDING,
);
const heard: Example[] = [];
for (const [index, examples] of recordings.entries())
  heard.push(...(await synthesise(examples, VOICES[index % VOICES.length], { threads: 1 })));
await writeExamples(out, heard);
console.log(`${out}: ${heard.length} of ${disfluent.length} disfluent sentences`);
