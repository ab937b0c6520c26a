// A row of CSV for each removed stretch, to cut out of the recording.
import { type Cut, cutsOf } from '../../clean/cuts.js';
import type { EditedStretch } from '../../clean/edited-stretches.js';
import { repairTimes } from '../../segment/times.js';
import type { MaybeTimed } from '../../time.js';
import { csvLine } from '../tsv.js';
import { editWriter } from './edit-writer.js';

const COLUMNS = ['start', 'end', 'kind', 'speaker', 'text'];

/** A guess would cut into the words that stay, so only times that the input gives are used. */
function timesOfCut(
  { words: [first, last], isPartial }: Cut,
  { stretch, firstIndex }: EditedStretch,
  words: readonly MaybeTimed[],
): MaybeTimed {
  const [from, to] = [first - firstIndex, last - firstIndex];
  const isWhole = from === 0 && to === words.length - 1;
  const start = words[from].start ?? (isWhole ? stretch.start : null);
  const end = words[to].end ?? words[to + 1]?.start ?? (isWhole ? stretch.end : null);
  return isPartial || start == null || end == null ? {} : { start, end };
}

export const writer = editWriter(({ file, onWarning }) => {
  let head = csvLine(COLUMNS);
  let [count, untimed] = [0, 0];
  const rowsOf = (edited: EditedStretch): string[] => {
    const { stretch, edits, firstIndex } = edited;
    const words = edits.length > 0 ? repairTimes(stretch.words) : [];
    return cutsOf(edits, (index) => words[index - firstIndex].word).map((cut) => {
      const { start, end } = timesOfCut(cut, edited, words);
      count++;
      if (start === undefined && !cut.isPartial) untimed++;
      return csvLine([start, end, cut.kind, stretch.speaker, cut.text]);
    });
  };
  return {
    add(stretches) {
      const text = head + stretches.flatMap(rowsOf).join('');
      head = '';
      return text;
    },
    end() {
      const warning = `${untimed} of ${count} cuts have no times, since their words have none; give --audio to find them`;
      if (untimed > 0) onWarning?.([file, warning].filter(Boolean).join(': '));
      return '';
    },
  };
});
