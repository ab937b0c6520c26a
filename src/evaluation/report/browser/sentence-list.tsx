import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { PAPER_WIDTH } from '../../../web/ui/tree-figure.js';
import { useWidth } from '../../../web/ui/use-width.js';
import type { ReportData } from '../report-data.js';
import { addressOf, findSentences, type Query } from '../sentence-query.js';
import { Filters } from './filters.js';
import { SentenceView } from './sentence-view.js';

const SENTENCES_AT_ONCE = 20;

interface Props {
  readonly data: ReportData;
  readonly query: Query;
  readonly isPrinting: boolean;
  readonly onChange: (changes: Query) => void;
}

export function SentenceList({ data, query, isPrinting, onChange }: Props): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const width = useWidth(list);
  const filters = addressOf({ ...query, error: '', tables: '' });
  const found = useMemo(() => findSentences(data.entries, query), [filters]);
  const [extended, setExtended] = useState({ filters, count: 0 });
  // The sentence of a picked error is always among those drawn.
  const picked = found.findIndex((position) => query.error?.startsWith(`${data.entries[position].number}.`));
  const count = Math.max(SENTENCES_AT_ONCE, picked + 1, extended.filters === filters ? extended.count : 0);

  return (
    <>
      <h2 tabIndex={-1}>Sentences</h2>
      <p class="note">
        A <mark>missed</mark> bracket is marked in the gold tree, and an <mark class="extra">extra</mark> one
        in the predicted tree.{' '}
        <span class="screen">Click an error for its brackets, or a bracket for its error. </span>
        Reparanda are shaded, and “…” marks a phrase that runs on in another row.
      </p>
      <Filters data={data} query={query} count={found.length} onChange={onChange} />
      <div ref={list}>
        {found.slice(0, count).map((position) => (
          <SentenceView
            key={position}
            data={data}
            position={position}
            query={query}
            width={isPrinting ? PAPER_WIDTH : width}
            onPick={(error) => onChange({ error })}
          />
        ))}
        {found.length === 0 && (
          <p>No sentence matches. Search is by whole words: “walk*” also finds “walked”.</p>
        )}
      </div>
      {count < found.length && (
        <button id="more" onClick={() => setExtended({ filters, count: count + SENTENCES_AT_ONCE })}>
          Show more
        </button>
      )}
    </>
  );
}
