// NIST CTM: recording, channel, start, duration, word, and optionally confidence, type and speaker.
import groupBy from 'lodash-es/groupBy.js';
import { InputError, type Where } from '../../input-error.js';
import { channelNumber, endOf, parseTime } from '../fields.js';
import type { ReadOptions } from '../read-options.js';
import { withOneNameEach } from '../speaker-names.js';
import { interleave, isSilence, type TimedText, turnsOf } from '../stretches.js';
import type { Transcript } from '../transcript.js';

interface Row {
  readonly recording: string;
  readonly channel: string;
  readonly start: number | null;
  readonly end: number | null;
  readonly text: string;
  readonly speaker?: string;
}

export function readCtm(text: string, { file }: ReadOptions): Transcript {
  const rows = text
    .split(/\r\n?|\n/)
    .flatMap((line, i) => readRow(line.trim(), { file, place: `line ${i + 1}` }));
  const firstNumber = rows.some(({ channel }) => channel === '0') ? 0 : 1;
  // The prefix keeps recordings with numbers for names in the file's order.
  const recordings = Object.values(groupBy(rows, ({ recording }) => `#${recording}`));
  const pieceOf = ({ recording, channel, speaker = channel, text, start, end }: Row): TimedText => ({
    text,
    start,
    end,
    speaker: recordings.length > 1 ? `${recording}-${speaker}` : speaker,
    channel: channelNumber(channel, firstNumber),
  });
  return {
    stretches: recordings.flatMap((words) => interleave(turnsOf(withOneNameEach(words.map(pieceOf))))),
  };
}

function readRow(line: string, where: Where): Row[] {
  if (/^(;;|#|$)/.test(line)) return [];
  const fields = line.split(/\s+/);
  const [recording, channel, , , text, confidence = 'NA', , speaker] = fields;
  if (text === undefined || (Number.isNaN(parseTime(confidence)) && !/^(<?NA>?|nan)$/i.test(confidence))) {
    throw new InputError('a CTM line needs a recording, channel, start, duration and one word', where);
  }
  if (/^<ALT(_BEGIN|_END)?>$/.test(text))
    throw new InputError('CTM alternatives are not read; keep one', where);
  const [start, duration] = fields.slice(2, 4).map((field) => {
    if (field === '*') return null;
    const time = parseTime(field);
    if (!Number.isFinite(time)) throw new InputError(`"${field}" is not a time`, where);
    return time;
  });
  return isSilence(text) ? [] : [{ recording, channel, start, end: endOf(start, duration), text, speaker }];
}
