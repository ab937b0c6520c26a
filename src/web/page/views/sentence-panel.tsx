// The sentence under the cursor: its word's edit, its tree, its pitch, and the means to hear them.
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { extentOf, isTimed } from '../../../core/audio/intervals.js';
import { clockTime } from '../../../core/output/drawing/clock-time.js';
import { drawFrames } from '../../../core/output/drawing/frames-plot.js';
import { type Sentence, treeOf } from '../../../core/parse/sentence.js';
import { type NodeAction, TreeFigure, type TreeNode } from '../../ui/tree-figure.js';
import { useWidth } from '../../ui/use-width.js';
import { cleanParts, togglePlayback } from '../playback.js';
import { isPlayable } from '../player.js';
import type { Review } from '../review.js';
import type { Row, RowWord } from '../rows.js';
import { stemOf } from '../workspace.js';
import type { ReviewProps } from './props.js';
import { describeWord } from './word-label.js';

const MARGIN_SECONDS = 0.15;
/** A longer sentence has a wrong time in it. */
const MAX_PLOTTED_SECONDS = 60;

function drawPitch(sentence: Sentence, { analysis, recording }: Review, width: number): string {
  const [measured, prominences] = [analysis.measurementsOf(sentence), analysis.prominences.value];
  const words = sentence.words
    .filter(isTimed)
    .map((word) => ({ ...word, prominence: prominences.get(word.index) }));
  if (!measured || words.length === 0 || width === 0) return '';
  const extent = extentOf(words, MARGIN_SECONDS);
  const [start, end] = [
    Math.max(0, extent.start),
    Math.min(extent.end, recording.value?.sound.duration ?? 0),
  ];
  return end > start && end - start <= MAX_PLOTTED_SECONDS
    ? drawFrames([{ title: '', measured, words }], { start, end }, width)
    : '';
}

function PlayButtons({ workspace, review, row }: ReviewProps & { row: Row }): JSX.Element | null {
  const isPlaying = useComputed(() => workspace.player.seconds.value !== undefined).value;
  const recording = review.recording.value;
  if (!isPlayable(row.sentence, recording)) return null;
  const hasCuts =
    row.words.some(({ removed, text }) => removed && !text) && cleanParts(row, recording).length > 0;
  const playCleaned = (): void => {
    workspace.player.stop();
    togglePlayback(workspace, true);
  };
  return (
    <>
      <button class="play" onClick={() => togglePlayback(workspace)}>
        {isPlaying ? 'Stop' : 'Play'}
      </button>
      {hasCuts && <button onClick={playCleaned}>Play cleaned</button>}
    </>
  );
}

function WordChoice({
  review,
  row,
  word,
}: Pick<ReviewProps, 'review'> & { row: Row; word: RowWord }): JSX.Element {
  const indexes = word.suggestion?.indexes ?? [word.index];
  const written = row.sentence.words.flatMap((each) =>
    indexes.includes(each.index) ? each.word.trim() : [],
  );
  // A noise mark is not speech, and is never removed.
  const isSpeech = row.sentence.leaves.some(({ index }) => indexes.includes(index));
  return (
    <p class="choice">
      <span>
        <b>{written.join(' ')}</b> <span class="note">{describeWord(word)}</span>
      </span>
      {isSpeech && <button onClick={() => review.toggle()}>{word.removed ? 'Put back' : 'Remove'}</button>}
    </p>
  );
}

function Drawings({
  workspace,
  review,
  sentence,
  cursor,
}: ReviewProps & { sentence: Sentence; cursor: number }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  const {
    analysis,
    recording: { value: recording },
  } = review;
  const drawing = useMemo(
    () => ({
      tree: treeOf(sentence),
      times: sentence.words.some(({ estimated }) => estimated) ? [] : sentence.leaves,
    }),
    [sentence],
  );
  const pitch = useMemo(
    () => drawPitch(sentence, review, width),
    [sentence, width, analysis.measurementsOf(sentence), analysis.prominences.value],
  );

  function actionOf({ kind, index }: TreeNode): NodeAction | undefined {
    const part = kind === 'leaf' ? sentence.leaves[index] : sentence.nodes[index];
    if (!part || !recording || drawing.times.length === 0 || !isPlayable(part, recording)) return undefined;
    return {
      label: `Play ${'word' in part ? part.word : part.label}`,
      run: () => workspace.player.play(recording, [part]),
    };
  }
  return (
    <div ref={holder}>
      {width > 0 && (
        <TreeFigure
          title={
            actionOf({ kind: 'phrase', index: 0 }) ? 'Tree. Click a phrase or a word to hear it.' : 'Tree'
          }
          fileName={`${stemOf(review.origin.file)}.word-${sentence.words[0].index}`}
          {...{ drawing, width, actionOf }}
          isPicked={({ kind, index }) => kind === 'leaf' && sentence.leaves[index].index === cursor}
        />
      )}
      {pitch && (
        <figure class="pitch">
          <figcaption>Pitch (line), loudness (shaded) and prominence (bars)</figcaption>
          {/* The drawing escapes the words in it. */}
          <div class="drawing" dangerouslySetInnerHTML={{ __html: pitch }} />
        </figure>
      )}
      {!recording && <p class="note">Open the recording to hear this sentence and see its pitch.</p>}
    </div>
  );
}

export function SentencePanel({ workspace, review }: ReviewProps): JSX.Element | null {
  const place = review.place.value;
  if (!place) return null;
  const { row, word } = place;
  const { speaker, start } = row.sentence;
  const close = (): void => {
    workspace.isPanelOpen.value = false;
    review.moveTo(word.index);
  };
  return (
    <aside aria-label="Sentence" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div class="heading">
        <h2>{[speaker, start !== null && clockTime(start)].filter(Boolean).join(' · ') || 'Sentence'}</h2>
        <PlayButtons workspace={workspace} review={review} row={row} />
        <button aria-label="Close the sentence" onClick={close}>
          ×
        </button>
      </div>
      <WordChoice review={review} row={row} word={word} />
      <Drawings workspace={workspace} review={review} sentence={row.sentence} cursor={word.index} />
    </aside>
  );
}
