// From the model's answer to the public Sentence.
import { writeTree } from '../tree/brackets.js';
import { type Span, bracketsOf, leavesOf } from '../tree/tree.js';
import { type AnalyseOptions, type Analysed, writtenTree } from '../parse/analyse.js';
import { applyEdits, editsOf, tokenSpans } from '../clean/edits.js';
import { alternativesOf } from '../parse/alternatives.js';
import { repairsOf } from '../parse/repairs.js';
import type { Sentence, SentenceNode, SentenceWord } from '../parse/sentence.js';
import { timesOf } from '../time.js';
import type { PlacedWord } from '../segment/times.js';

const rounded = (probability: number): number => Math.round(probability * 1e4) / 1e4;

/** A word is disfluent only if all its tokens are, so the least likely token speaks for it. */
function least(probabilities: Float32Array, { start, end }: Span): number {
  let found = start < end ? 1 : 0;
  for (let position = start; position < end; position++) found = Math.min(found, probabilities[position]);
  return rounded(found);
}

function labelWord(
  placed: PlacedWord,
  span: Span,
  clean: string,
  { analysis, disfluencies }: Analysed,
): SentenceWord {
  const { word, index, start, end, offsets, estimated } = placed;
  const reparandum = least(analysis.probabilities.reparandum, span);
  const filler = least(analysis.probabilities.filler, span);
  const marker = least(analysis.probabilities.marker, span);
  const editingTerm = analysis.probabilities.editingTerm
    ? least(analysis.probabilities.editingTerm, span)
    : 0;
  const probabilities = { reparandum, editingTerm, filler, marker };
  let disfluency = span.start < span.end ? disfluencies[span.end - 1] : null;
  for (let position = span.start; position < span.end; position++)
    if (!disfluencies[position]) disfluency = null;
  const probability = disfluency
    ? probabilities[disfluency]
    : Math.max(reparandum, editingTerm, filler, marker);
  const labelled = offsets
    ? { word, index, start, end, disfluency, probability, probabilities, clean, offsets }
    : { word, index, start, end, disfluency, probability, probabilities, clean };
  return estimated ? { ...labelled, estimated } : labelled;
}

export function assemble(analysed: Analysed, options: AnalyseOptions): Sentence {
  const { segment, analysis } = analysed;
  const { tokens, track } = segment;
  const tree = writtenTree(analysed);
  const edits = editsOf(analysed, options);
  const cleaned = applyEdits(segment.words, edits);
  const spans = tokenSpans(segment);
  const nodes = bracketsOf(tree).map(({ label, start: from, end: to }, position): SentenceNode => {
    const { start, end } = timesOf(tokens, from, to);
    const probability = rounded(analysis.bracketProbabilities[position]);
    return {
      label,
      leaves: [from, to],
      words: [tokens[from].wordIndex, tokens[to - 1].wordIndex],
      start,
      end,
      probability,
    };
  });
  return {
    speaker: track.speaker,
    ...(track.channel !== undefined && { channel: track.channel }),
    ...timesOf(segment.words),
    tree: writeTree(tree),
    clean: cleaned.filter(Boolean).join(' '),
    question: analysis.questionProbability >= 0.5,
    questionProbability: rounded(analysis.questionProbability),
    words: segment.words.map((word, position) => {
      const labelled = labelWord(word, spans[position], cleaned[position], analysed);
      return segment.prosody ? { ...labelled, ...segment.prosody[position] } : labelled;
    }),
    leaves: leavesOf(tree).map(({ word, tag }, position) => {
      const { wordIndex: index, start, end } = tokens[position];
      return { word, tag, index, start, end };
    }),
    nodes,
    repairs: repairsOf(analysed),
    edits,
    ...(!segment.opensWrittenSentence && { midSentence: true }),
    ...(options.nbest !== undefined && { alternatives: alternativesOf(analysed) }),
  };
}
