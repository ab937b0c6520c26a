import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ReportData } from '../report-data.js';
import {
  type Choice,
  ERROR_OWNERS,
  offered,
  ORDERS,
  OUTCOMES,
  type Query,
  QUERY_KEYS,
} from '../sentence-query.js';

interface Props {
  readonly data: ReportData;
  readonly query: Query;
  readonly count: number;
  readonly onChange: (changes: Query) => void;
}

const FILTER_KEYS = QUERY_KEYS.filter((key) => key !== 'error' && key !== 'tables');

const anyOr = (values: readonly string[]): Choice[] => [
  { value: '', label: 'Any' },
  ...values.map((value) => ({ value, label: value })),
];

export function Filters({ data, query, count, onChange }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const systemCount = data.systemNames.length;
  const select = (name: keyof Query, title: string, choices: readonly Choice[]): JSX.Element => (
    <label>
      {title}
      <select
        name={name}
        value={query[name] ?? ''}
        onChange={(event) => onChange({ [name]: event.currentTarget.value })}
      >
        {offered(choices, systemCount).map(({ value, label }) => (
          <option value={value}>{label}</option>
        ))}
      </select>
    </label>
  );
  const clear = (): void => onChange(Object.fromEntries(FILTER_KEYS.map((key) => [key, ''])));
  return (
    <form role="search" onSubmit={(event) => event.preventDefault()}>
      <label class="words">
        Words, id or #number
        <input
          name="words"
          type="search"
          autocomplete="off"
          value={query.words ?? ''}
          onInput={(event) => onChange({ words: event.currentTarget.value })}
        />
      </label>
      <button type="button" class="more-filters" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters
      </button>
      <div class="choices">
        {select('show', 'Sentences', OUTCOMES)}
        {systemCount === 2 && select('errors', 'Errors of', ERROR_OWNERS)}
        {select('type', 'Error type', anyOr(data.errorTypes))}
        {select('fluency', 'Fluency', anyOr(['fluent', 'disfluent']))}
        {select('length', 'Length', anyOr(data.lengths))}
        {select('order', 'Order', ORDERS)}
      </div>
      <p>
        <output>
          {count} of {data.entries.length} sentences
          {query.threshold &&
            `, with a reparandum word missed or wrongly taken at threshold ${query.threshold}`}
        </output>
        {FILTER_KEYS.some((key) => query[key]) && (
          <button type="button" class="link" onClick={clear}>
            Clear filters
          </button>
        )}
      </p>
    </form>
  );
}
