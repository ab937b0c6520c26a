// Finds the listings of words in JSON, by the paths that each recogniser's reader declares.
import { visit } from 'jsonc-parser';
import sortedIndex from 'lodash-es/sortedIndex.js';
import { type Excerpt, excerptOf, removeFromList, type Splice, type Syntax } from './excerpt.js';
import type { JsonValue } from './json.js';
import type { AnchoredWord, Layout, Listing } from './listing.js';
import type { Stretch } from './transcript.js';

/**
 * A path from a response to text that lists words, such as `segments.*.words[].word`. `*` is any key or position, `**` is
 * any path, and `[]` is any item of a list that goes when its word goes. `(a|b)` and `(a.)?` are as in a
 * regular expression. Case and underscores do not matter.
 */
export interface ListingPath {
  readonly path: string;
  /** The text is kept free of marks and capitals. */
  readonly isBare?: boolean;
  /** A word's mark may come in the message after its own. */
  readonly spansMessages?: boolean;
  /** The lists beside this one that are as long hold the times or scores of its items. */
  readonly hasParallelLists?: boolean;
  /** The path leads to no text, but to a value that names an item of another listing by one of its keys. */
  readonly refersTo?: { readonly path: string; readonly key: string };
}
export type ListingPaths = readonly (string | ListingPath)[];

export const bare = (path: string): ListingPath => ({ path, isBare: true });

type Fields = Record<string | number, unknown>;
type Range = { from: number; to: number };

interface Container extends Range {
  readonly value: Fields;
  readonly parent?: Container;
  readonly step: Step;
  /** For a list, where each of its items stands. */
  readonly items?: Item[];
}

interface Item extends Range {
  readonly list: Container;
  readonly position: number;
}

interface Rule extends ListingPath {
  readonly pattern: RegExp;
  /** How many containers lie between the text and the list that its item is in; -1 if it is in none. */
  readonly listDepth: number;
}

/** A path that has been met. Each is matched against the rules once. */
interface Step {
  readonly path: string;
  readonly rule?: Rule;
  readonly next: Map<string | number, Step>;
}

interface Field extends Range {
  readonly rule: Rule;
  readonly value: unknown;
  readonly holder: Container;
  readonly item?: Item;
}

const JSON_STRING: Syntax = {
  special: /\\(?:u[\da-fA-F]{4}|.)/g,
  decode: (match) => JSON.parse(`"${match}"`),
};
/** whisper.cpp lists such tokens as `[_BEG_]` among the words. */
const CONTROL_TOKEN = /^\[_\w+\]$/;

function ruleOf(listing: string | ListingPath): Rule {
  const declared = typeof listing === 'string' ? { path: listing } : listing;
  const { path } = declared;
  const source = `.${path.replace(/^\[\]\./, '')}`
    .toLowerCase()
    .replaceAll('_', '')
    .replaceAll('[]', '.*')
    .replace(/\.\*\*|\*|\./g, (part) => ({ '.**': '(\\..*)?', '*': '\\w*' })[part] ?? '\\.');
  const afterList = path.split('[]').at(1);
  return {
    ...declared,
    pattern: new RegExp(`^${source}$`),
    listDepth: afterList === undefined ? -1 : afterList.split('.').length - 1,
  };
}

/** The places of a document's values. Making it gives each object an `anchor`, which the readers pass on to its words. */
export class JsonPlaces {
  private readonly fields: Field[] = [];
  private readonly rules: Rule[];
  private readonly root: Container;
  private readonly lists = new Map<unknown, Container>();

  constructor(
    private readonly document: string,
    values: readonly JsonValue[],
    paths: ListingPaths,
  ) {
    this.rules = paths.map(ruleOf);
    // Values in a row are items of a list too.
    const step = { path: '', next: new Map() };
    this.root = { value: {}, from: 0, to: document.length, step, items: [] };
    for (const value of values) this.add(value);
  }

  /** `drafts` are responses that later ones replace. Their words are not the transcript's, so they stay as they are. */
  layout(stretches: readonly Stretch[], drafts: ReadonlySet<unknown> = new Set()): Layout {
    const anchors = stretches
      .flatMap(({ words }) => words.map(({ anchor = -1 }: AnchoredWord) => anchor))
      .sort((a, b) => a - b);
    const holdsWords = ({ from, to }: Range): boolean => anchors[sortedIndex(anchors, from)] < to;
    const fieldOf = new Map<Excerpt, Field>();
    const byRule = new Map(this.rules.map((rule) => [rule, new Map<Container, Excerpt[]>()]));
    const fields = this.fields.filter(({ holder }) => !within(holder, ({ value }) => drafts.has(value)));
    for (const field of fields) {
      const { rule, value, from, to } = field;
      if (rule.refersTo || CONTROL_TOKEN.test(String(value))) continue;
      const quote = Number(typeof value === 'string');
      const excerpt = excerptOf(this.document, from + quote, to - quote, JSON_STRING);
      fieldOf.set(excerpt, field);
      const scope =
        (!rule.spansMessages && within(field.item?.list ?? field.holder, holdsWords)) || this.root;
      const scopes = byRule.get(rule);
      if (!scopes?.get(scope)?.push(excerpt)) scopes?.set(scope, [excerpt]);
    }
    return {
      listings: [...byRule].flatMap(([{ isBare }, scopes]) =>
        Array.from(scopes, ([{ from, to }, excerpts]): Listing => ({ scope: [from, to], excerpts, isBare })),
      ),
      escape: (text) => JSON.stringify(text).slice(1, -1),
      tidy: (rewritten) => {
        const changed = [...rewritten].map(([excerpt, text]) => ({
          ...(fieldOf.get(excerpt) as Field),
          text,
        }));
        const emptied = new Set(
          changed.flatMap(({ item, text }) => (item && text.trim() === '' ? item : [])),
        );
        // A word that was written as a number needs quotes once it has a mark.
        const quoted = changed
          .filter(({ value, item }) => typeof value === 'number' && !(item && emptied.has(item)))
          .map(({ from, to, text }) => ({ from, to, text: JSON.stringify(text) }));
        return [...this.removeItems(emptied, fields), ...quoted];
      },
    };
  }

  private removeItems(emptied: ReadonlySet<Item>, fields: readonly Field[]): Splice[] {
    const removed = new Set([...emptied, ...spacesBeside(emptied, fields), ...referencesTo(emptied, fields)]);
    for (const { rule, item } of fields) {
      if (!rule.hasParallelLists || !item || !removed.has(item)) continue;
      for (const value of Object.values(item.list.parent?.value ?? {})) {
        const items = this.lists.get(value)?.items;
        if (items && items.length === item.list.items?.length) removed.add(items[item.position]);
      }
    }
    const lists = new Set([...removed].map(({ list }) => list));
    return [...lists].flatMap(({ items = [] }) => removeFromList(items, (item) => removed.has(item)));
  }

  private add({ value: top, from: base, json }: JsonValue): void {
    let holder = this.root;
    let key: string | number = 0;
    /** Notes a value that begins, and gives its path. The items of a list at the top are responses, as the top is. */
    const enter = (from: number, to: number): Step => {
      if (holder.items)
        key = holder.items.push({ from, to, list: holder, position: holder.items.length }) - 1;
      const isResponse = holder === this.root || (holder.parent === this.root && holder.items);
      return isResponse ? this.root.step : this.stepFrom(holder.step, key);
    };
    const open = (offset: number, items?: Item[]): void => {
      const from = base + offset;
      const step = enter(from, from);
      const value = Object(holder === this.root ? top : holder.value[key]);
      value.anchor = from;
      holder = { value, from, to: from, parent: holder, step, items };
      if (items) this.lists.set(value, holder);
    };
    const close = (offset: number): void => {
      const to = (holder.to = base + offset + 1);
      holder = holder.parent ?? this.root;
      if (holder.items) holder.items[holder.items.length - 1].to = to;
    };
    visit(json, {
      onObjectBegin: (offset) => open(offset),
      onArrayBegin: (offset) => open(offset, []),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: (value, offset, length) => {
        const [from, to] = [base + offset, base + offset + length];
        const { rule } = enter(from, to);
        if (!rule || (typeof value !== 'string' && typeof value !== 'number')) return;
        let list: Container | undefined = rule.listDepth < 0 ? undefined : holder;
        for (let depth = 0; depth < rule.listDepth; depth++) list = list?.parent;
        this.fields.push({ rule, value, from, to, holder, item: list?.items?.at(-1) });
      },
    });
  }

  private stepFrom({ path: start, next }: Step, key: string | number): Step {
    // Paths name no position past 1, so all later ones share a step.
    const name = typeof key === 'number' ? Math.min(key, 2) : key;
    let step = next.get(name);
    if (!step) {
      const path = `${start}.${String(name).replace(/[\W_]/g, '').toLowerCase()}`;
      step = { path, rule: this.rules.find(({ pattern }) => pattern.test(path)), next: new Map() };
      next.set(name, step);
    }
    return step;
  }
}

function within(start: Container, test: (container: Container) => boolean): Container | undefined {
  let container: Container | undefined = start;
  while (container && !test(container)) container = container.parent;
  return container;
}

/** Some recognisers make an item of each space. One is left between the words that stay, and none at an end. */
function spacesBeside(emptied: ReadonlySet<Item>, fields: readonly Field[]): Item[] {
  const spaces = new Set(
    fields.flatMap(({ item, value }) => (item && /^\s+$/.test(String(value)) ? item : [])),
  );
  const isGap = (item?: Item): boolean => item !== undefined && (emptied.has(item) || spaces.has(item));
  return [...new Set([...spaces].map(({ list }) => list))].flatMap(({ items = [] }) => {
    const spare: Item[][] = [];
    for (let first = 0; first < items.length; first++) {
      let end = first;
      while (isGap(items[end])) end++;
      const gap = items.slice(first, end);
      const own = gap.filter((item) => spaces.has(item));
      const keepsOne = first > 0 && spaces.has(items[end - 1]);
      if (own.length < gap.length) spare.push(keepsOne ? own.slice(0, -1) : own);
      first = end;
    }
    return spare.flat();
  });
}

/** The entries of other lists that name a removed item, by its id or its time, and no item that stays. */
function referencesTo(emptied: ReadonlySet<Item>, fields: readonly Field[]): Item[] {
  const referring = new Set(fields.flatMap(({ rule }) => rule.refersTo ?? []));
  return [...referring].flatMap((target) => {
    const [gone, kept] = [new Set<unknown>(), new Set<unknown>()];
    for (const { rule, item } of fields)
      if (item && rule.path === target.path)
        (emptied.has(item) ? gone : kept).add(Object(item.list.value[item.position])[target.key]);
    return fields.flatMap(({ rule, item, value }) =>
      item && rule.refersTo === target && gone.has(value) && !kept.has(value) ? item : [],
    );
  });
}
