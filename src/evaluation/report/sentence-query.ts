// Which sentences the report shows. A query is also the part of the report's address after the "#".
import sortBy from 'lodash-es/sortBy.js';
import sumBy from 'lodash-es/sumBy.js';
import type { ErrorSummary, SentenceEntry } from './report-data.js';
import { sentenceSearch } from './sentence-search.js';

export const QUERY_KEYS = [
  ...['words', 'show', 'errors', 'type', 'fluency', 'length', 'threshold', 'order'],
  // These choose no sentences: the error that is picked out, and whether the further tables are open.
  ...['error', 'tables'],
] as const;

export type Query = Partial<Record<(typeof QUERY_KEYS)[number], string>>;

export const addressOf = (query: Query): string =>
  `#${new URLSearchParams(QUERY_KEYS.flatMap((key) => (query[key] ? [[key, query[key]]] : [])))}`;

export const queryAt = (address: string): Query => Object.fromEntries(new URLSearchParams(address.slice(1)));

/** The first choice of each table is its default. */
export interface Choice {
  readonly value: string;
  readonly label: string;
  readonly needsTwoSystems?: true;
}

interface ErrorOwner extends Choice {
  readonly system?: number;
  readonly unsharedOnly?: true;
}

export const ERROR_OWNERS: readonly ErrorOwner[] = [
  { value: '', label: 'A or B' },
  { value: 'a', label: 'A', system: 0 },
  { value: 'b', label: 'B', system: 1, needsTwoSystems: true },
  { value: 'only-a', label: 'A, where B is right', system: 0, unsharedOnly: true, needsTwoSystems: true },
  { value: 'only-b', label: 'B, where A is right', system: 1, unsharedOnly: true, needsTwoSystems: true },
];

/** `errors` are the sentence's errors that the query asks about. */
type Measure<Result> = (entry: SentenceEntry, errors: readonly ErrorSummary[]) => Result;

const gainOfB = ({ systems: [a, b] }: SentenceEntry): number => b.f1 - a.f1;
const wordCount = ({ words }: SentenceEntry): number => words.split(' ').length;
const wrongBrackets = (errors: readonly ErrorSummary[]): number => sumBy(errors, 'brackets');
const onlyExact =
  (system: number): Measure<boolean> =>
  ({ systems }) =>
    systems.every(({ errors }, index) => (errors.length === 0) === (index === system));

export const OUTCOMES: readonly (Choice & { readonly holds: Measure<boolean> })[] = [
  { value: '', label: 'All', holds: () => true },
  { value: 'wrong', label: 'With errors', holds: (_, errors) => errors.length > 0 },
  { value: 'right', label: 'Without errors', holds: (_, errors) => errors.length === 0 },
  {
    value: 'a-better',
    label: 'A has higher F1',
    holds: (entry) => gainOfB(entry) < 0,
    needsTwoSystems: true,
  },
  {
    value: 'b-better',
    label: 'B has higher F1',
    holds: (entry) => gainOfB(entry) > 0,
    needsTwoSystems: true,
  },
  { value: 'a-exact', label: 'Only A is exact', holds: onlyExact(0), needsTwoSystems: true },
  { value: 'b-exact', label: 'Only B is exact', holds: onlyExact(1), needsTwoSystems: true },
];

export const ORDERS: readonly (Choice & { readonly rank: Measure<number> })[] = [
  { value: '', label: 'As in the file', rank: () => 0 },
  { value: 'worst', label: 'Most wrong brackets', rank: (_, errors) => -wrongBrackets(errors) },
  { value: 'shortest', label: 'Shortest', rank: wordCount },
  { value: 'longest', label: 'Longest', rank: (entry) => -wordCount(entry) },
  { value: 'losses', label: "B's worst losses in F1", rank: gainOfB, needsTwoSystems: true },
  { value: 'gains', label: "B's best gains in F1", rank: (entry) => -gainOfB(entry), needsTwoSystems: true },
];

export const offered = <Item extends Choice>(choices: readonly Item[], systemCount: number): Item[] =>
  choices.filter(({ needsTwoSystems }) => !needsTwoSystems || systemCount === 2);

const chosen = <Item extends Choice>(choices: readonly Item[], systemCount: number, value?: string): Item =>
  offered(choices, systemCount).find((choice) => choice.value === value) ?? choices[0];

/** Whether the query asks about an error of the system at this position. */
export function errorFilter(
  query: Query,
  systemCount: number,
): (error: ErrorSummary, system: number) => boolean {
  const owner = chosen(ERROR_OWNERS, systemCount, query.errors);
  return ({ type, unshared }, system) =>
    system === (owner.system ?? system) && (unshared || !owner.unsharedOnly) && type === (query.type || type);
}

/** The positions of the sentences that the query chooses, in its order. */
export function findSentences(entries: readonly SentenceEntry[], query: Query): number[] {
  const systemCount = entries.at(0)?.systems.length ?? 0;
  const owner = chosen(ERROR_OWNERS, systemCount, query.errors);
  const outcome = chosen(OUTCOMES, systemCount, query.show);
  const { rank, value: order } = chosen(ORDERS, systemCount, query.order);
  const isAsked = errorFilter(query, systemCount);
  const isFound = sentenceSearch(query.words ?? '');
  // Naming an owner or a type asks for sentences with such errors, unless those without them are asked for.
  const needsErrors = Boolean(owner.value || query.type) && outcome.value !== 'right' && !query.threshold;

  const found = entries.flatMap((entry, position) => {
    const errors = entry.systems.flatMap((own, system) => own.errors.filter((one) => isAsked(one, system)));
    const systems = entry.systems.filter((_, system) => system === (owner.system ?? system));
    const holds =
      outcome.holds(entry, errors) &&
      (errors.length > 0 || !needsErrors) &&
      (!query.fluency || entry.fluency === query.fluency) &&
      (!query.length || systems.some(({ lengths }) => lengths.includes(query.length as string))) &&
      (!query.threshold || systems.some(({ failsAt }) => failsAt.includes(Number(query.threshold)))) &&
      isFound(entry);
    // Many short sentences tie, so those with more wrong brackets come first.
    return holds ? [{ position, rank: rank(entry, errors), tie: order ? -wrongBrackets(errors) : 0 }] : [];
  });
  return sortBy(found, ['rank', 'tie']).map(({ position }) => position);
}
