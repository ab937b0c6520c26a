import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import type { Review } from '../review.js';
import { EXAMPLE_NAME } from '../workspace.js';
import { OpenButton } from './open-button.js';
import type { PageProps } from './props.js';

function titleOf({ origin: { file, typed } }: Review): string {
  if (typed !== undefined) return `“${typed.trim().slice(0, 24)}…”`;
  return file.name === `${EXAMPLE_NAME}.jsonl` ? 'Example (synthesised speech)' : file.name;
}

export function Header({ workspace }: PageProps): JSX.Element {
  const { reviews, current } = workspace;
  const review = current.value;
  const recording = review?.recording.value;
  const dropRecording = (): void =>
    batch(() => {
      workspace.player.stop();
      review?.setRecording(undefined);
    });
  return (
    <header>
      <h1>speechtree</h1>
      {reviews.value.length > 0 && (
        <nav aria-label="Open transcripts">
          {reviews.value.map((each) => (
            <span class={each === review ? 'chip current' : 'chip'}>
              <button aria-current={each === review} onClick={() => (current.value = each)}>
                {titleOf(each)}
              </button>
              <button aria-label={`Close ${titleOf(each)}`} onClick={() => workspace.close(each)}>
                ×
              </button>
            </span>
          ))}
          {recording && (
            <span class="chip">
              <span>♪ {recording.file.name}</span>
              <button aria-label="Remove the recording" onClick={dropRecording}>
                ×
              </button>
            </span>
          )}
        </nav>
      )}
      {review && (
        <div class="actions">
          {review.origin.typed !== undefined && (
            <button onClick={() => workspace.redraft(review)}>Edit text</button>
          )}
          <button onClick={() => workspace.startAnother()}>New</button>
          <OpenButton workspace={workspace} label="Open…" />
        </div>
      )}
    </header>
  );
}
