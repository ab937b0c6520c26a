import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { OpenButton } from './open-button.js';
import type { PageProps } from './props.js';

export function StartScreen({ workspace }: PageProps): JSX.Element {
  const { draft, service } = workspace;
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (draft.value || workspace.reviews.value.length > 0) field.current?.focus();
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    void workspace.openDraft();
  };
  return (
    <div class="start">
      <form onSubmit={submit}>
        <h2>Clean up a transcript of speech</h2>
        <p>
          speechtree finds the fillers, repeats and false starts, and strikes them out. You check its edits,
          and save the result.
        </p>
        <p class="sample">
          <del class="filler">Uh,</del> we should move <del class="reparandum">the,</del>{' '}
          <del class="filler">um,</del> the meeting.
        </p>
        <label for="text">Paste a transcript, or drop files anywhere on this page</label>
        <textarea
          id="text"
          ref={field}
          rows={6}
          spellcheck={false}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)}
        />
        <p class="actions">
          <button class="primary">Clean</button>
          <OpenButton workspace={workspace} label="Open files…" />
          <button type="button" onClick={() => workspace.openExample()}>
            Try an example with synthesised sound
          </button>
        </p>
        <ul>
          <li>
            <b>It stays on this device.</b> The model runs in your browser, and nothing is sent unless you ask
            for alignment.
          </li>
          <li>
            <b>Open what you have:</b> text, Word, subtitles, a recogniser's JSON, a table, or a Praat, ELAN
            or CHAT file. Add the recording to hear each sentence and see its pitch.
          </li>
          <li>
            <b>Save what you need:</b> the same file with only the speech changed, text, subtitles, or a list
            of cuts for the recording.
          </li>
        </ul>
        <p class="note">
          <a href="LICENSES.txt">Licences</a>
          {service.value && (
            <>
              {' '}
              · <a href="openapi.json">API of this service</a>
            </>
          )}
        </p>
      </form>
    </div>
  );
}
