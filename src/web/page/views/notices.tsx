import type { JSX } from 'preact';
import type { ShownNotice } from '../workspace.js';
import type { PageProps, ReviewProps } from './props.js';

function NoticeView({ notice, onDismiss }: { notice: ShownNotice; onDismiss?: () => void }): JSX.Element {
  const { text, isFailure, remedy, retry } = notice;
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget as HTMLFormElement).get('value') as string | null;
    retry?.(typed?.trim() ?? remedy?.value ?? '');
  };
  return (
    <form class={isFailure ? 'notice failure' : 'notice'} onSubmit={submit}>
      <span role="alert">{text}</span>
      {remedy?.isTyped && retry && (
        <label>
          {remedy.label} <input name="value" type="text" size={12} defaultValue={remedy.value} required />
        </label>
      )}
      {remedy && retry && <button>{remedy.isTyped ? 'Read again' : remedy.label}</button>}
      {onDismiss && (
        <button type="button" aria-label="Dismiss" onClick={onDismiss}>
          ×
        </button>
      )}
    </form>
  );
}

function AlignmentNotice({ workspace, review }: ReviewProps): JSX.Element {
  const [service, aligning] = [workspace.service.value, review.aligning.value];
  const text = !service
    ? 'To find the times, open the files on the page of “speechtree serve”.'
    : aligning
      ? 'The service is aligning them. That can take as long as the recording lasts.'
      : `Aligning sends the transcript and the recording to the service at ${location.host}, which first downloads a model (378 MB by default) if it has none.`;
  return (
    <p class="notice">
      <span role="status">
        The words have no times of their own, so they cannot be played or cut one by one. {text}
      </span>
      {service && (
        <button
          onClick={() => (aligning ? aligning.abort() : workspace.attempt(() => review.align(service)))}
        >
          {aligning ? 'Cancel' : 'Send and align'}
        </button>
      )}
    </p>
  );
}

function ReviewNotices({ workspace, review }: ReviewProps): JSX.Element {
  const { progress, warnings } = review.analysis;
  const view = (message: string, isFailure: boolean): JSX.Element => (
    <NoticeView key={message} notice={workspace.readingNotice(message, isFailure, review.origin, review)} />
  );
  return (
    <>
      {progress.value.state === 'failed' && view(progress.value.message, true)}
      {warnings.value.map((warning) => view(warning, false))}
      {review.needsAlignment.value && <AlignmentNotice workspace={workspace} review={review} />}
    </>
  );
}

export function Notices({ workspace }: PageProps): JSX.Element {
  const { notices, current, waitingRecording } = workspace;
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <NoticeView
          key={notice.text}
          notice={notice}
          onDismiss={() => (notices.value = notices.value.filter((other) => other !== notice))}
        />
      ))}
      {waitingRecording.value && (
        <p class="notice" role="status">
          <span>
            Now paste or open the transcript of {waitingRecording.value.file.name}. speechtree does not
            transcribe.
          </span>
          <button type="button" onClick={() => (waitingRecording.value = undefined)}>
            Remove the recording
          </button>
        </p>
      )}
      {current.value && <ReviewNotices workspace={workspace} review={current.value} />}
    </div>
  );
}
