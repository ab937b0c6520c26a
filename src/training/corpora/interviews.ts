// Acted medical interviews: NAME.txt with "D:" and "P:" turns, and for some a recording with both speakers on one channel.
import { splitWords } from '../../core/documents/stretches.js';
import type { Stretch } from '../../core/documents/transcript.js';
import { readText } from '../../node/read-text.js';
import { numbered, type Importer } from './importer.js';
import { sentencesOfTurn } from './punctuated-speech.js';
import { framesAround } from './sentence-frames.js';
import { findFiles, findRecordings, stemOf } from './source-files.js';

const SPEAKER_LABEL = /^\s*[DP] ?[:;]+/im;

/** The turns have no speakers, as a recogniser would give them from the one channel. */
export const importInterviews: Importer = async function* ({ source, audio, wanted, warn }) {
  const recordings = new Map((audio ? await findRecordings(audio) : []).map((file) => [stemOf(file), file]));
  for (const file of await findFiles(source, '.txt')) {
    const [interview, text] = [stemOf(file), await readText(file)];
    if (!wanted(interview) || !SPEAKER_LABEL.test(text)) continue;
    const stretches: readonly Stretch[] = text
      .split(SPEAKER_LABEL)
      .map((turn) => ({ words: splitWords(turn) }));
    const recording = recordings.get(interview);
    const heard =
      recording &&
      (await (await import('../../node/audio/attach-recording.js')).attachAudio({ stretches }, recording));
    if (heard) heard.warnings.forEach((warning) => warn(warning));
    const sentences = (heard ? heard.transcript.stretches : stretches).flatMap(({ words }, turn) =>
      sentencesOfTurn(words, null).map((sentence) => ({
        ...sentence,
        ...framesAround(sentence.tokens, heard ? heard.frames[turn] : undefined),
      })),
    );
    yield numbered(interview, sentences);
  }
};
