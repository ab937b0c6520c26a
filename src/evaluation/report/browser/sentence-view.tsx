import { Fragment, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  type ReportData,
  type SentenceAnswers,
  SENTENCES_PER_ARCHIVE,
  SYSTEM_LETTERS,
} from '../report-data.js';
import { addressOf, errorFilter, type Query } from '../sentence-query.js';
import { AnswerView } from './answer-view.js';

interface Props {
  readonly data: ReportData;
  readonly position: number;
  readonly query: Query;
  readonly width: number;
  readonly onPick: (error: string) => void;
}

const unzipped: Promise<SentenceAnswers[]>[] = [];
/** Sentences get their trees one after another, so that the first shows at once and the page never stands still. */
let lastDrawing = Promise.resolve();

function unzip(base64: string): Promise<SentenceAnswers[]> {
  const bytes = Uint8Array.fromBase64(base64);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

export function SentenceView({ data, position, query, width, onPick }: Props): JSX.Element {
  const { number, id, words, systems } = data.entries[position];
  const [answers, setAnswers] = useState<SentenceAnswers>([]);
  useEffect(() => {
    const archive = Math.floor(position / SENTENCES_PER_ARCHIVE);
    unzipped[archive] ??= unzip(data.archives[archive]);
    let isShown = true;
    lastDrawing = lastDrawing.then(async () => {
      if (!isShown) return;
      setAnswers((await unzipped[archive])[position % SENTENCES_PER_ARCHIVE]);
      await new Promise((resolve) => setTimeout(resolve));
    });
    return () => void (isShown = false);
  }, [position]);
  const isAsked = errorFilter(query, systems.length);
  const allExact = systems.every(({ errors }) => errors.length === 0);

  function systemView(own: SentenceAnswers[number], system: number): JSX.Element {
    const { f1, errors } = systems[system];
    const letter = SYSTEM_LETTERS[system];
    const listed = errors.map((error, index) => ({
      name: `${number}.${letter}${index + 1}`,
      type: error.type,
      isAsked: isAsked(error, system),
    }));
    // A right tree is the gold one, which is drawn beside any wrong one, so it is drawn only if none is wrong.
    const drawn = errors.length > 0 || (allExact && system === systems.length - 1) ? own : [];
    return (
      <Fragment key={system}>
        <h4>
          {data.systemNames[system]}{' '}
          <span>
            F1 {f1.toFixed(1)}
            {errors.length === 0 && ', every bracket is right'}
          </span>
        </h4>
        {drawn.map((answer) => (
          <AnswerView
            answer={answer}
            listed={listed.splice(0, answer.errors.length)}
            fileName={`sentence-${number}`}
            systemName={systems.length === 2 ? letter : 'Predicted'}
            picked={query.error}
            width={width}
            onPick={onPick}
          />
        ))}
      </Fragment>
    );
  }

  const views = answers.map(systemView);
  const isAboutB = query.errors?.endsWith('b') || query.order === 'losses';
  return (
    <article>
      <h3>
        <a href={addressOf({ words: `#${number}` })}>{id ? `#${number} · ${id}` : `#${number}`}</a>
        {words}
      </h3>
      {isAboutB ? views.reverse() : views}
    </article>
  );
}
