import { useComputed } from '@preact/signals';
import chunk from 'lodash-es/chunk.js';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { onTranscriptKey } from '../keys.js';
import { togglePlayback } from '../playback.js';
import { isPlayable } from '../player.js';
import type { Row } from '../rows.js';
import type { ReviewProps } from './props.js';
import { RowView } from './row-view.js';

/** The browser lays out only the blocks in view, and has to watch each block to know which those are. */
const ROWS_PER_BLOCK = 50;

/** The selected words as they would be saved: a line for each turn, with no struck-out word and no time. */
function selectedText(selection: Selection, view: HTMLElement): string {
  const range = selection.getRangeAt(0);
  const rows = [...view.querySelectorAll('.row')].filter((row) => range.intersectsNode(row));
  const lines = rows.map((row, at) => {
    const words = [...row.querySelectorAll('[data-index]')]
      .map((word) =>
        [...word.childNodes].filter((node) => node instanceof Text && range.intersectsNode(node)),
      )
      .map((nodes) => nodes.map(({ textContent }) => textContent).join(''));
    const speaker = row.querySelector('.speaker');
    const label = speaker && range.intersectsNode(speaker) ? `${speaker.textContent}: ` : '';
    return (at === 0 ? '' : row.matches('.turn') ? '\n' : ' ') + label + words.filter(Boolean).join(' ');
  });
  return lines.join('').replace(/ +/g, ' ').trim();
}

export function TranscriptView({ workspace, review }: ReviewProps): JSX.Element {
  const view = useRef<HTMLElement>(null);
  const [rows, place, moves, recording] = [
    review.rows.value,
    review.place.value,
    review.moves.value,
    review.recording.value,
  ];
  const found = useComputed(() => new Set(review.matches.value.flat())).value;
  const playing = useComputed(() => {
    const seconds = workspace.player.seconds.value ?? NaN;
    return review.place.value?.row.sentence.words.find(
      ({ start, end }) => (start ?? NaN) <= seconds && seconds < (end ?? NaN),
    )?.index;
  }).value;
  const cursorElement = (): HTMLElement | null | undefined => view.current?.querySelector('.cursor');

  useLayoutEffect(() => {
    if (moves.count === 0) return;
    if (moves.takesFocus) cursorElement()?.focus({ preventScroll: true });
    cursorElement()?.scrollIntoView({ block: 'nearest' });
  }, [moves]);
  // The button that opened the transcript is gone, so the keys would otherwise lead nowhere.
  useEffect(() => {
    if (document.activeElement === document.body) cursorElement()?.focus({ preventScroll: true });
  }, [rows.length > 0]);

  function onClick({ target, shiftKey }: MouseEvent): void {
    const word = (target as Element).closest<HTMLElement>('[data-index]');
    const row = (target as Element).closest<HTMLElement>('[data-row]');
    // Shift and a click would extend the selection, but on an edit they mean "this word alone".
    const isEdit = word?.title;
    if (isEdit && shiftKey) getSelection()?.removeAllRanges();
    if (!row || getSelection()?.isCollapsed === false) return;
    review.moveTo(Number(word?.dataset.index ?? row.dataset.row));
    if (isEdit) review.toggle(shiftKey);
    else if (!(target as Element).matches('button.time')) workspace.isPanelOpen.value = true;
    else {
      workspace.player.stop();
      togglePlayback(workspace);
    }
  }

  useEffect(() => {
    const onCopy = (event: ClipboardEvent): void => {
      const [selection, element] = [getSelection(), view.current as HTMLElement];
      if (!selection || selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(element)) return;
      event.clipboardData?.setData('text/plain', selectedText(selection, element));
      event.preventDefault();
    };
    addEventListener('copy', onCopy);
    return () => removeEventListener('copy', onCopy);
  }, []);

  // Where nobody is named, the lines of plain text are its turns.
  const lineStarts = useMemo(
    () => new Set(review.original.format === 'text' ? review.stretchStarts : []),
    [],
  );
  const opensTurn = ({ sentence: { speaker, words } }: Row, at: number): boolean =>
    at === 0 ||
    speaker !== rows[at - 1].sentence.speaker ||
    (speaker === null && lineStarts.has(words[0].index));
  const rowViews = rows.map((row, at) => (
    <RowView
      key={row.words[0].index}
      row={row}
      opensTurn={opensTurn(row, at)}
      isPlayable={isPlayable(row.sentence, recording)}
      cursor={row === place?.row ? place.word.index : undefined}
      playing={row === place?.row ? playing : undefined}
      found={found.size > 0 ? row.words.flatMap(({ index }) => (found.has(index) ? index : [])).join() : ''}
    />
  ));
  return (
    <section
      ref={view}
      class={rows.some(({ sentence }) => sentence.start !== null) ? 'transcript timed' : 'transcript'}
      aria-label="Transcript"
      onClick={onClick}
      onKeyDown={(event) => onTranscriptKey(event, review, workspace)}
    >
      {chunk(rowViews, ROWS_PER_BLOCK).map((block) => (
        <div class="block">{block}</div>
      ))}
    </section>
  );
}
