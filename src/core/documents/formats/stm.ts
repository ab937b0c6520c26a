// NIST STM: recording, channel, speaker, start, end, optional <labels>, and the words.
import { InputError } from '../../input-error.js';
import { excerptOf, linesOf } from '../excerpt.js';
import { channelNumber, parseTime, STM_FIELDS } from '../fields.js';
import { ownListings, type Reading } from '../listing.js';
import type { ReadOptions } from '../read-options.js';
import { withOneNameEach } from '../speaker-names.js';
import { interleave, phraseOf } from '../stretches.js';

const NOT_SPEECH = /^\s*(ignore_time_segment_in_scoring|inter_segment_gap)\s*$/i;

export function readStm(text: string, { file }: ReadOptions): Reading {
  const rows = linesOf(text).flatMap((line) => {
    if (/^\s*(;;|#|$)/.test(line.text)) return [];
    const fields = STM_FIELDS.exec(line.text);
    if (!fields) {
      const where = { file, place: `line ${line.number}` };
      throw new InputError('an STM line needs a recording, channel, speaker, start and end', where);
    }
    const [{ length }, recording, channel, speaker, start, end] = fields;
    const speech = excerptOf(text, line.from + length, line.to);
    if (NOT_SPEECH.test(speech.text)) return [];
    return { recording, channel, speaker, start: parseTime(start), end: parseTime(end), speech };
  });
  const firstNumber = rows.some(({ channel }) => channel === '0') ? 0 : 1;
  const recordings = [...Map.groupBy(withOneNameEach(rows), ({ recording }) => recording).values()];
  const stretches = recordings.flatMap((own) =>
    interleave(
      own.map(({ speech, channel, ...row }) =>
        phraseOf({
          ...row,
          text: speech.text,
          anchor: speech.from,
          channel: channelNumber(channel, firstNumber),
        }),
      ),
    ),
  );
  return { stretches, layout: () => ({ listings: ownListings(rows.map(({ speech }) => speech)) }) };
}
