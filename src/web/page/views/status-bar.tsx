import type { JSX } from 'preact';
import type { PageProps, ReviewProps } from './props.js';

const percent = (share: number): string => `${Math.floor(100 * share)}%`;
const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

function Progress({ workspace, review }: ReviewProps): JSX.Element {
  const [progress, loading, rows] = [
    review.analysis.progress.value,
    workspace.worker.loading.value,
    review.rows.value,
  ];
  if (progress.state === 'done') {
    const removed = rows.reduce((sum, { words }) => sum + words.filter((word) => word.removed).length, 0);
    return (
      <span id="summary">
        {counted(rows.length, 'sentence')}, {counted(removed, 'word')} removed
      </span>
    );
  }
  const isHalted = progress.state === 'stopped' || progress.state === 'failed';
  const share = loading ?? (progress.state === 'parsing' ? progress.share : undefined);
  const work =
    loading !== undefined
      ? 'Loading the model'
      : progress.state === 'measuring'
        ? 'Measuring the recording'
        : 'Parsing';
  return (
    <span>
      {isHalted ? 'Not finished.' : `${work}… ${share ? percent(share) : ''}`}{' '}
      <button onClick={() => (isHalted ? review.analyse() : review.analysis.stop())}>
        {isHalted ? 'Start again' : 'Stop'}
      </button>
    </span>
  );
}

export function StatusBar({ workspace }: PageProps): JSX.Element {
  const review = workspace.current.value;
  return (
    <footer class={review ? '' : 'bare'}>
      {review && <Progress workspace={workspace} review={review} />}
      <b role="status">{workspace.status.value}</b>
      {review && (
        <span class="legend" aria-hidden="true">
          <del class="filler">filler</del> <del class="reparandum">corrected</del>{' '}
          <span class="doubtful">doubtful</span> <span class="decided">your decision</span>
        </span>
      )}
    </footer>
  );
}
