// Which parts of the recording to play for a sentence.
import type { Interval } from '../../core/time.js';
import { isPlayable, type PageRecording } from './player.js';
import type { Row } from './rows.js';
import type { Workspace } from './workspace.js';

/** The sentence without its removed words, or the pauses beside them. Empty unless each word has its own times. */
export function cleanParts({ sentence, words }: Row, recording: PageRecording | undefined): Interval[] {
  const parts: Interval[] = [];
  let isRunning = false;
  for (const [at, word] of sentence.words.entries()) {
    if (word.estimated) return [];
    if (words[at].text === '') isRunning = false;
    else if (isPlayable(word, recording)) {
      parts.push({ start: isRunning ? (parts.pop() as Interval).start : word.start, end: word.end });
      isRunning = true;
    }
  }
  return parts;
}

/** Plays the sentence under the cursor as it was said or as it is cleaned, or stops what is playing. */
export function togglePlayback({ player, current }: Workspace, isCleaned = false): void {
  const [row, recording] = [current.value?.place.value?.row, current.value?.recording.value];
  if (player.seconds.value !== undefined || !row || !recording) return player.stop();
  const { sentence } = row;
  player.play(
    recording,
    isCleaned ? cleanParts(row, recording) : isPlayable(sentence, recording) ? [sentence] : [],
  );
}
