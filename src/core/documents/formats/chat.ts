// TalkBank's CHAT. The speech is on the main tiers, `*PAR:`, among codes that are not spoken.
import { InputError } from '../../input-error.js';
import { closeGaps } from '../edit-listings.js';
import { type Excerpt, excerptOf, linesOf, type Splice, type Syntax } from '../excerpt.js';
import type { AnchoredWord, Reading } from '../listing.js';
import type { ReadOptions } from '../read-options.js';
import type { Stretch } from '../transcript.js';
import { withoutAnalyses } from './chat-analyses.js';
import { hasLetters } from '../letters.js';

interface Token {
  readonly kind: 'word' | 'code' | 'open' | 'close' | 'comma' | 'terminator' | 'other';
  readonly text: string;
  readonly from: number;
  readonly to: number;
  /** For a word, what is said. */
  readonly spoken?: Excerpt;
}

interface Utterance {
  readonly speaker: string;
  readonly line: number;
  readonly main: Excerpt;
  readonly tokens: readonly Token[];
  /** The dependent tiers by name, such as `mor`. */
  readonly tiers: Map<string, Excerpt>;
}

// U+0015 encloses the times of an utterance.
/* eslint-disable no-control-regex */
const TOKEN =
  /(?<code>\[[^\]]*\])|(?<terminator>\+[^\s\w]*[.?!]|[.?!](?!\S))|(?<other>\x15[^\x15]*\x15|\+\S+|\([\d:.]+\))|(?<open><)|(?<close>>)|(?<comma>,)|(?<word>[^\s<>[,\x15]+?(?=[.?!]?(?:[\s<>[,\x15]|$)))|\S/g;
const TIMES = /(?:\x15[^\x15]*?|\s)(\d+)_(\d+)\x15?\s*$/;
/* eslint-enable no-control-regex */
/** Events, overlapping words of others, omitted or unintelligible words, and times. */
const UNSPOKEN = /^(&[=*{}]|0|(xxx|yyy|www)$|[•·]?\d+_\d+[•·]?$)/;
/** Marks of form, length, pitch and repeated sounds within a word, which plain spelling lacks. */
const WORD: Syntax = { special: /^&[-+~]?|↫[^↫]*↫|[@$]\S+|[():^ˈˌ↑↓≠⌈⌉⌊⌋“”]/g, decode: () => '' };
const RETRACING = /^\[(\/+|\/-|\/\?|e)\]$/;
/** Codes for the whole utterance, and not for the word before them. */
const UTTERANCE_CODE = /^\[[+-] /;

function readUtterances(text: string, file?: string): { utterances: Utterance[]; language?: string } {
  const utterances: Utterance[] = [];
  let language: string | undefined;
  for (const { name, content, line } of readTiers(text, file)) {
    if (name[0] === '*')
      utterances.push({
        speaker: name.slice(1),
        line,
        main: content,
        tokens: tokensOf(text, content),
        tiers: new Map(),
      });
    else if (name[0] === '%') utterances.at(-1)?.tiers.set(name.slice(1), content);
    else if (name === '@Languages') language = /\w+/.exec(content.text)?.[0];
  }
  return { utterances, language };
}

/** Each utterance's words, and for each whether the transcriber marked it as retraced or broken off. */
export function readMarkedUtterances(
  text: string,
  file?: string,
): (Stretch & { speaker: string; line: number; isReparandum: boolean[] })[] {
  return readUtterances(text, file).utterances.map((utterance) => {
    const { speaker, line, tokens } = utterance;
    const retraced = coveredBy(tokens, /^\[\/.*\]$/);
    const isReparandum = tokens.flatMap((token) =>
      token.spoken ? retraced.has(token) || token.text.startsWith('&+') : [],
    );
    return { ...stretchOf(utterance), speaker, line, isReparandum };
  });
}

export function readChat(text: string, { file }: ReadOptions): Reading {
  const { utterances, language } = readUtterances(text, file);
  const spoken = utterances.flatMap(({ tokens }) => tokens.flatMap(({ spoken }) => spoken ?? []));
  return {
    language,
    stretches: utterances.map(stretchOf),
    layout: () => ({
      // CHAT allows no capital at the start of a sentence, and no mark within a word.
      listings: spoken.map((word) => ({ scope: [word.from, word.to], excerpts: [word], isBare: true })),
      tidy: (rewritten) => utterances.flatMap((utterance) => removeWords(utterance, rewritten)),
    }),
  };
}

/** A line that starts with a tab or a space goes on with the tier above it. */
function readTiers(text: string, file?: string): { name: string; line: number; content: Excerpt }[] {
  const tiers: { name: string; line: number; from: number; to: number }[] = [];
  for (const line of linesOf(text)) {
    if (line.text.trim() === '') continue;
    const head = /^([*%@][^:]*)(?::\s*|$)/.exec(line.text);
    if (head)
      tiers.push({ name: head[1].trim(), line: line.number, from: line.from + head[0].length, to: line.to });
    else if (/^\s/.test(line.text) && tiers.length > 0) tiers[tiers.length - 1].to = line.to;
    else
      throw new InputError('a CHAT line starts with @, *, % or a tab', {
        file,
        place: `line ${line.number}`,
      });
  }
  return tiers.map(({ name, line, from, to }) => ({ name, line, content: excerptOf(text, from, to) }));
}

function tokensOf(document: string, main: Excerpt): Token[] {
  return Array.from(main.text.matchAll(TOKEN), ({ 0: text, index, groups = {} }): Token => {
    const [from, to] = [main.from + index, main.from + index + text.length];
    const kind = (Object.keys(groups).find((name) => groups[name]) ?? 'other') as Token['kind'];
    if (kind !== 'word') return { kind, text, from, to };
    const spoken = excerptOf(document, from, to, WORD);
    return UNSPOKEN.test(text) || !hasLetters(spoken.text)
      ? { kind: 'other', text, from, to }
      : { kind, text, from, to, spoken };
  });
}

function stretchOf({ speaker, main, tokens }: Utterance): Stretch {
  const words: AnchoredWord[] = [];
  for (const { kind, text, spoken } of tokens) {
    const last = words.at(-1);
    if (spoken) words.push({ word: spoken.text + (text.startsWith('&+') ? '-' : ''), anchor: spoken.from });
    else if (last && (kind === 'comma' || kind === 'terminator'))
      words[words.length - 1] = { ...last, word: last.word.replace(/,$/, '') + text.slice(-1) };
  }
  const [start = null, end = null] =
    TIMES.exec(main.text)
      ?.slice(1)
      .map((time) => Number(time) / 1000) ?? [];
  return { speaker, start, end, words };
}

/** Each token, with what a code in its place applies to: the last word or <group>. */
function withScopes(tokens: readonly Token[]): [token: Token, scope: Token[]][] {
  const opened: number[] = [];
  let scope: Token[] = [];
  return tokens.map((token, position) => {
    if (token.kind === 'open') opened.push(position);
    if (token.kind === 'close') scope = tokens.slice(opened.pop() ?? position, position + 1);
    else if (token.kind !== 'code' && token.kind !== 'comma') scope = [token];
    return [token, scope];
  });
}

const coveredBy = (tokens: readonly Token[], code: RegExp): Set<Token> =>
  new Set(
    withScopes(tokens).flatMap(([{ kind, text }, scope]) =>
      kind === 'code' && code.test(text) ? scope : [],
    ),
  );

/** Takes out each emptied word with its codes, and any <group> or comma that then belongs to nothing. */
function removeWords({ main, tokens, tiers }: Utterance, rewritten: ReadonlyMap<Excerpt, string>): Splice[] {
  const gone = new Set(tokens.filter(({ spoken }) => spoken && rewritten.get(spoken) === ''));
  if (gone.size === 0) return [];
  const retraced = coveredBy(tokens, RETRACING);
  withScopes(tokens).forEach(([token, scope]) => {
    const isEmptied =
      scope.some((each) => gone.has(each)) && !scope.some((each) => each.kind === 'word' && !gone.has(each));
    if (!isEmptied || UTTERANCE_CODE.test(token.text)) return;
    for (const each of token.kind === 'close' ? scope : [token]) gone.add(each);
  });
  const lastSaid = tokens.findLast(
    (token) => !gone.has(token) && (token.kind === 'word' || token.kind === 'comma'),
  );
  if (lastSaid?.kind === 'comma') gone.add(lastSaid);
  const splices = closeGaps(
    main.text,
    tokens
      .filter((token) => gone.has(token))
      .map(({ from, to }) => ({ from: from - main.from, to: to - main.from })),
  ).map(({ from, to }) => ({ from: main.from + from, to: main.from + to, text: '' }));
  // "0" is how CHAT writes an utterance with no words.
  if (
    !tokens.some(
      (token) => !gone.has(token) && (token.kind === 'word' || /^(&[=*]|0|xxx|yyy|www)/.test(token.text)),
    )
  )
    splices[0] = {
      ...splices[0],
      text: splices[0].from === main.from && tokens[0].kind !== 'other' ? '0 ' : ' 0',
    };
  const counts = (token: Token): boolean =>
    token.kind === 'word' || token.kind === 'comma' || token.kind === 'terminator';
  const analysed = tokens.filter((token) => counts(token) && !retraced.has(token) && token.text[0] !== '&');
  return [
    ...splices,
    ...withoutAnalyses(
      tiers,
      analysed.map((token) => gone.has(token)),
    ),
  ];
}
