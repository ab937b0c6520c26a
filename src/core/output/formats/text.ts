// Clean text: plain text edited in place, or else a line for each turn, segment or cue.
import { type EditedStretch, editedText, replaceLineBreaks } from '../../clean/edited-stretches.js';
import type { Output, OutputOptions } from '../writer.js';
import { editWriter } from './edit-writer.js';

/** Lines wait this long for a second speaker, whose coming decides whether they need a name. */
const MAX_HELD_CHARACTERS = 2 ** 20;

/** A line of plain text, without its line end. */
export function editedLine(edited: EditedStretch): string {
  const { label = '', words } = edited.stretch;
  const text = editedText(edited);
  return text === '' && words.length > 0 && label !== '\uFEFF' ? label.trimEnd() : label + text;
}

function plainLine(edited: EditedStretch, keepsLabels: boolean): string {
  const { label, lineEnd, words } = edited.stretch;
  if (keepsLabels) return editedLine(edited) + (lineEnd || '\n');
  return label?.trim() && words.length === 0 ? '' : editedText(edited) + (lineEnd || '\n');
}

function openText({ speakers: keepsSpeakers = true, isLive = false }: OutputOptions): Output<EditedStretch> {
  const speakers = new Set<string>();
  let held: { speaker?: string | null; text: string }[] = [];
  let heldCharacters = 0;
  const release = (): string => {
    const lines = held.map(({ speaker, text }) =>
      speaker && speakers.size > 1 && text !== '\n' ? `${replaceLineBreaks(speaker, ' ')}: ${text}` : text,
    );
    held = [];
    return lines.join('');
  };
  return {
    expect({ stretches }) {
      for (const { speaker, lineEnd } of keepsSpeakers ? stretches : [])
        if (speaker && lineEnd === undefined && speakers.size < 2) speakers.add(speaker);
    },
    add(stretches) {
      for (const edited of stretches) {
        const { speaker, lineEnd } = edited.stretch;
        const text =
          lineEnd === undefined
            ? `${replaceLineBreaks(editedText(edited), ' ')}\n`
            : plainLine(edited, keepsSpeakers);
        // An emptied line is kept only where the output matches the input line for line.
        if (
          text === '\n' &&
          lineEnd === undefined &&
          !['jsonl', 'text'].includes(edited.part.format ?? 'text')
        )
          continue;
        held.push({ speaker: lineEnd === undefined ? speaker : null, text });
        heldCharacters += text.length;
      }
      return speakers.size === 1 && !isLive && heldCharacters < MAX_HELD_CHARACTERS ? '' : release();
    },
    end: release,
    abandon: release,
  };
}

export const writer = editWriter(openText);
