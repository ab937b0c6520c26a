import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Header } from './header.js';
import { Notices } from './notices.js';
import type { PageProps } from './props.js';
import { SentencePanel } from './sentence-panel.js';
import { StartScreen } from './start-screen.js';
import { StatusBar } from './status-bar.js';
import { Toolbar } from './toolbar.js';
import { TranscriptView } from './transcript-view.js';

export function App({ workspace }: PageProps): JSX.Element {
  const review = workspace.current.value;
  // Each transcript gets views of its own, so that none inherits another's scroll position or fields.
  const key = useMemo(() => Symbol(), [review]);
  return (
    <>
      <Header workspace={workspace} />
      <main key={key}>
        {review && <Toolbar workspace={workspace} review={review} />}
        <Notices workspace={workspace} />
        {review ? (
          <div class="review">
            <TranscriptView workspace={workspace} review={review} />
            {workspace.isPanelOpen.value && <SentencePanel workspace={workspace} review={review} />}
          </div>
        ) : (
          <StartScreen workspace={workspace} />
        )}
      </main>
      <StatusBar workspace={workspace} />
    </>
  );
}
