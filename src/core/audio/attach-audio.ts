// What a recording adds to a transcript: times where it has none, its pauses, and each speaker's frames.
import type { Frames } from './frames.js';
import { extentOf, isTimed } from './intervals.js';
import type { Measurements } from './measure.js';
import { speakerNorms, normaliseFrames } from './normalise.js';
import { durationSeconds } from './recording.js';
import { soundingFrames } from './sound.js';
import { speakerKeyOf } from '../documents/stretches.js';
import type { Stretch, Transcript, Word } from '../documents/transcript.js';
import { addTimes, type WordAligner } from './add-times.js';
import type { Channel, Channels, Measure } from './channels.js';
import { isAudible, matchOf } from './match.js';
import { recoverPauses, swallowsPauses } from './pauses.js';

/** Recognisers round the last word's end upwards. */
const END_TOLERANCE_SECONDS = 0.1;
const FRAME_MARGIN_SECONDS = 1;
const MISMATCH = 'the sound does not match the word times';

export interface TranscriptWithAudio {
  /** The same stretches and words, with better times. */
  readonly transcript: Transcript;
  /** For each stretch, its speaker's frames; undefined where the audio is not to be used. */
  readonly frames: readonly (Frames | undefined)[];
  /** For each stretch, its channel's measurements; undefined likewise. */
  readonly measurements: readonly (Measurements | undefined)[];
  /** For each stretch, the channel that its speaker has to themselves, counted from 0. */
  readonly channels: readonly (number | undefined)[];
  readonly warnings: readonly string[];
}

interface Speaker {
  /** For messages: " for speaker A", or nothing. */
  readonly label: string;
  readonly positions: readonly number[];
  readonly words: readonly Word[];
  readonly channel?: number;
}

function speakersOf(stretches: readonly Stretch[], channels: Channels): Speaker[] {
  const groups = Map.groupBy(stretches.keys(), (position) => speakerKeyOf(stretches[position]));
  return Array.from(groups.values(), (positions) => {
    const { speaker, channel } = stretches[positions[0]];
    const words = positions.flatMap((position) => stretches[position].words);
    const label = speaker && groups.size > 1 ? ` for speaker ${speaker}` : '';
    return { label, positions, words, channel: channel ?? channels.loudestDuring(words.filter(isTimed)) };
  });
}

export interface AttachOptions {
  /** Gives what `measureFrames` would, but sooner. */
  readonly measure?: Measure;
  /** Called only if some words have no times. Without it, those words get none. */
  readonly loadAligner?: () => Promise<WordAligner>;
  readonly onProgress?: (stage: string, done: number, total: number) => void;
}

/** Audio that is of no use gives a warning and is left out. */
export async function attachChannels(
  transcript: Transcript,
  channels: Channels,
  options: AttachOptions = {},
): Promise<TranscriptWithAudio> {
  const { recording } = channels;
  const givenSpeakers = speakersOf(transcript.stretches, channels);
  for (const { channel, words } of givenSpeakers) channels.addSpeaker(channel, words.filter(isTimed));
  for (const { channel, words } of givenSpeakers)
    if (options.measure && words.length > 0 && (channel ?? 0) < recording.channels.length)
      await channels.prepare(channel, options.measure);
  const added = await addTimes(transcript.stretches, channels, options.loadAligner, (done, total) =>
    options.onProgress?.('aligning', done, total),
  );
  const stretches = [...added.stretches];
  const warnings = [...added.warnings];
  const frames: (Frames | undefined)[] = stretches.map(() => undefined);
  const measurements: (Measurements | undefined)[] = stretches.map(() => undefined);
  const seconds = durationSeconds(recording);
  const recorded = (words: readonly Word[]): (Word & { start: number; end: number })[] =>
    words.filter(isTimed).filter(({ end }) => end <= seconds + END_TOLERANCE_SECONDS);
  const everyWord = stretches.flatMap(({ words }) => words);
  const everyRecorded = recorded(everyWord);

  const wasAligned = ({ positions }: Speaker): boolean =>
    positions.some((position) => added.aligned.has(position));

  /** Why a speaker's audio is of no use, if it is not. */
  const faultOf = (speaker: Speaker): string | undefined => {
    const { words, channel } = speaker;
    if ((channel ?? 0) >= recording.channels.length) return `there is no channel ${(channel ?? 0) + 1}`;
    const { measured, hasVoice } = channels.get(channel);
    if (!hasVoice) return 'no voice is heard';
    return wasAligned(speaker) || isAudible(measured, recorded(words)) ? undefined : MISMATCH;
  };

  const measureSpeaker = (speaker: Speaker, measured: Measurements): void => {
    const { positions, words } = speaker;
    const speech = recorded(words);
    const loose =
      wasAligned(speaker) || swallowsPauses(positions.map((position) => stretches[position].words));
    const timed = loose ? recoverPauses(words, soundingFrames(measured, speech)) : words;
    const norms = speakerNorms(measured, recorded(timed));
    const own = normaliseFrames(measured, norms, extentOf(speech, FRAME_MARGIN_SECONDS));
    let next = 0;
    for (const position of positions) {
      const stretch = stretches[position];
      stretches[position] = { ...stretch, words: timed.slice(next, (next += stretch.words.length)) };
      frames[position] = own;
      measurements[position] = measured;
    }
  };

  const owned: (number | undefined)[] = stretches.map(() => undefined);
  const leaveOut = ({ label }: Speaker, fault: string): number =>
    warnings.push(`${fault}, so the audio is not used${label}`);
  const heardOn = new Map<Channel, Speaker[]>();
  for (const speaker of added.aligned.size > 0 ? speakersOf(stretches, channels) : givenSpeakers) {
    for (const position of speaker.positions) owned[position] = speaker.channel;
    const fault = speaker.words.length > 0 && faultOf(speaker);
    if (fault) leaveOut(speaker, fault);
    else if (recorded(speaker.words).length > 0) {
      const channel = channels.get(speaker.channel);
      heardOn.set(channel, [...(heardOn.get(channel) ?? []), speaker]);
    }
  }
  for (const [{ measured }, speakers] of heardOn) {
    const given = speakers.filter((speaker) => !wasAligned(speaker)).flatMap(({ words }) => recorded(words));
    const match = given.length > 0 ? matchOf(measured, given, everyRecorded) : 'good';
    const label = speakers.length > 1 ? '' : speakers[0].label;
    if (match === 'doubtful') warnings.push(`${MISMATCH} well${label}; check that it is the right recording`);
    for (const speaker of speakers)
      if (match === 'wrong' && !wasAligned(speaker)) leaveOut(speaker, MISMATCH);
      else measureSpeaker(speaker, measured);
  }

  const late = everyWord.filter(isTimed).length - everyRecorded.length;
  if (late > 0)
    warnings.push(
      `the recording ends at ${seconds.toFixed(1)} s, so ${late} ${late === 1 ? 'word has' : 'words have'} no audio`,
    );
  if ([...channels.used.values()].some(({ clipped }) => clipped))
    warnings.push('the recording is clipped, so its loudness is unreliable');
  return {
    transcript: { ...transcript, stretches },
    frames,
    measurements,
    channels: owned,
    warnings: warnings.map((warning) => (recording.file ? `${recording.file}: ${warning}` : warning)),
  };
}
