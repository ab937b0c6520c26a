// Tiers as an ELAN file (EAF 3.0).
import { escapeMarkup } from './drawing/markup.js';
import { type LabelledInterval, separate } from './textgrid.js';

export interface ElanTier {
  readonly name: string;
  readonly participant: string | null;
  readonly intervals: readonly LabelledInterval[];
}

const TYPE = 'speechtree';

function mediaOf(path: string | undefined): string {
  const name = path?.split(/[/\\]/).at(-1);
  if (!name || name === '-') return '';
  const type = /\.wav$/i.test(name) ? 'audio/x-wav' : 'audio/*';
  const url = escapeMarkup(encodeURIComponent(name));
  return `<MEDIA_DESCRIPTOR MEDIA_URL="file:///${url}" RELATIVE_MEDIA_URL="./${url}" MIME_TYPE="${type}"/>`;
}

/** Each tier stands alone, with its items in time order. ELAN looks for the recording beside the file. */
export function writeElan(tiers: readonly ElanTier[], audioPath?: string): string {
  let [slots, body, count] = ['', '', 0];
  const inMilliseconds = (seconds: number): number => Math.round(seconds * 1000);
  for (const { name, participant, intervals } of tiers) {
    const who = participant === null ? '' : ` PARTICIPANT="${escapeMarkup(participant)}"`;
    body += `  <TIER TIER_ID="${escapeMarkup(name)}" LINGUISTIC_TYPE_REF="${TYPE}"${who}>\n`;
    const rounded = intervals.map(({ start, end, text }) => ({
      start: inMilliseconds(start) / 1000,
      end: inMilliseconds(end) / 1000,
      text,
    }));
    for (const { start, end, text } of separate(rounded)) {
      const [from, to] = [`ts${2 * ++count - 1}`, `ts${2 * count}`];
      slots += `    <TIME_SLOT TIME_SLOT_ID="${from}" TIME_VALUE="${inMilliseconds(start)}"/>\n`;
      slots += `    <TIME_SLOT TIME_SLOT_ID="${to}" TIME_VALUE="${inMilliseconds(end)}"/>\n`;
      body +=
        `    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a${count}" TIME_SLOT_REF1="${from}" TIME_SLOT_REF2="${to}">` +
        `<ANNOTATION_VALUE>${escapeMarkup(text)}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n`;
    }
    body += '  </TIER>\n';
  }
  // The date is required. A fixed one keeps the same input's output the same.
  return `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="speechtree" DATE="1970-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">${mediaOf(audioPath)}<PROPERTY NAME="lastUsedAnnotationId">${count}</PROPERTY></HEADER>
  <TIME_ORDER>
${slots}  </TIME_ORDER>
${body}  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="${TYPE}" TIME_ALIGNABLE="true" GRAPHIC_REFERENCES="false"/>
</ANNOTATION_DOCUMENT>
`;
}
