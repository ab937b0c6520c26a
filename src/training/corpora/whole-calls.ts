// A split as a recogniser would write it, to evaluate parsing with nothing given: no sentences, case or punctuation.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CLITIC } from '../../core/tokenise/english.js';
import type { Word } from '../../core/documents/transcript.js';
import { leavesOf } from '../../core/tree/tree.js';
import { writeExamples } from './example-file.js';
import type { Example } from './example.js';
import { inSpokenOrder, sidesOf } from './turns.js';

export interface Turn {
  readonly speaker: string | null;
  readonly words: Word[];
}

/** A speaker loses the floor when someone else starts a word and they themselves pause this long. */
const MIN_TURN_GAP_SECONDS = 0.2;

/** One conversation's turns, from the times alone, so that a line's end tells no more than the times do. */
export function turnsOf(sides: readonly (readonly Example[])[]): Turn[] {
  const turns = inSpokenOrder(
    sides.map((side) => turnsOfSide(side).map((turn) => ({ turn, tokens: turn.words }))),
  );
  return turns.map(({ turn }) => turn);
}

function turnsOfSide(side: readonly Example[]): Turn[] {
  const tokens = side.flatMap(({ tokens }) => tokens);
  const leaves = side.flatMap(({ tree, tokens }) =>
    tree ? leavesOf(tree).map(({ word }) => word) : tokens.map(({ text }) => text),
  );
  const turns: Turn[] = [];
  let lastTimed: (typeof tokens)[number] | undefined;
  tokens.forEach((token, index) => {
    const { start, end } = token;
    const paused = start !== null && start - (lastTimed?.end ?? start) >= MIN_TURN_GAP_SECONDS;
    if (index === 0 || (paused && lastTimed?.otherWordsNext !== 0 && lastTimed))
      turns.push({ speaker: side[0].speaker, words: [] });
    if (end !== null) lastTimed = token;
    const { words } = turns[turns.length - 1];
    const host = words.at(-1);
    if (host && CLITIC.exec(host.word + leaves[index])?.[0] === leaves[index])
      words[words.length - 1] = { word: host.word + leaves[index], start: host.start, end: end ?? host.end };
    else words.push({ word: leaves[index], start, end });
  });
  return turns;
}

/** Writes `out/turns/CONVERSATION.jsonl` to parse and `out/gold/CONVERSATION.jsonl` to score against. Returns how many. */
export async function writeWholeCalls(examples: readonly Example[], out: string): Promise<number> {
  const conversations = sidesOf(examples);
  await mkdir(join(out, 'turns'), { recursive: true });
  for (const sides of conversations) {
    const name = `${encodeURIComponent(sides[0][0].conversation)}.jsonl`;
    await writeFile(
      join(out, 'turns', name),
      turnsOf(sides)
        .map((turn) => `${JSON.stringify(turn)}\n`)
        .join(''),
    );
    await writeExamples(join(out, 'gold', name), inSpokenOrder(sides));
  }
  return conversations.length;
}
