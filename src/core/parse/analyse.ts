// Asks the model about segments, and reads its answers token by token.
import { InputError } from '../input-error.js';
import type { Analysis, AnalysisOptions, DecoderName, SpeechModel, TraceOptions } from '../model/analysis.js';
import type { Disfluency } from '../tokenise/token.js';
import { fold } from '../tokenise/word.js';
import { type Phrase, ROOT_LABEL, type Tree, isLeaf } from '../tree/tree.js';
import type { Segment } from '../segment/splitter.js';
import { checkWithheld, type Withheld, withheldTokens } from '../segment/withhold.js';
import { isBlank } from '../segment/tokenised-stretch.js';
import { mayGainCommaAtFiller, type Spelling, spellingOf } from './spelling.js';

export interface AnalyseOptions {
  /** The default is `chart`. */
  readonly decoder?: DecoderName;
  /** For the attention decoder. The default is 2, and 1 is greedy search. */
  readonly beamWidth?: number;
  /** How many of the likeliest trees to give as `alternatives`. It chooses the attention decoder. */
  readonly nbest?: number;
  /** Inputs that the model is not to read. */
  readonly without?: Withheld;
  /** A word is disfluent when its probability is at least this. The default is 0.5; higher removes fewer. */
  readonly threshold?: number;
  /** Clean text also loses discourse markers, such as "well" and "you know". */
  readonly removeMarkers?: boolean;
  /** Words and phrases that clean text never loses. */
  readonly keep?: readonly string[];
  /** Clean text loses just this kind. */
  readonly only?: (typeof REMOVABLE)[number];
  /** Clean text gains the marks and capitals that the input lacks. */
  readonly punctuate?: boolean;
  /** Clean text loses nothing. */
  readonly verbatim?: boolean;
}

export interface Analysed {
  readonly segment: Segment;
  readonly analysis: Analysis;
  /** For each token. */
  readonly disfluencies: readonly (Disfluency | null)[];
  /** With `punctuate`, for a sentence that the model has read. */
  readonly spelling?: Spelling;
}

export const DECODERS: readonly DecoderName[] = ['chart', 'attention'];
export const REMOVABLE = ['fillers', 'repairs'] as const;
export const DEFAULT_THRESHOLD = 0.5;
const MAX_BEAM_WIDTH = 64;

export function checkAnalyseOptions({
  nbest,
  decoder = nbest ? 'attention' : 'chart',
  beamWidth = 1,
  without,
  threshold = DEFAULT_THRESHOLD,
  keep = [],
  only = 'fillers',
}: AnalyseOptions): void {
  if (!REMOVABLE.includes(only)) throw new InputError(`"only" must be ${REMOVABLE.join(' or ')}`);
  if (!Array.isArray(keep) || keep.some((phrase) => typeof phrase !== 'string'))
    throw new InputError('"keep" must be a list of words and phrases');
  if (!DECODERS.includes(decoder)) throw new InputError(`the decoder must be ${DECODERS.join(' or ')}`);
  if (!(threshold >= 0 && threshold <= 1)) throw new InputError('the threshold must be a number from 0 to 1');
  if (!(Number.isInteger(beamWidth) && beamWidth >= 1 && beamWidth <= MAX_BEAM_WIDTH))
    throw new InputError(`the beam width must be a whole number from 1 to ${MAX_BEAM_WIDTH}`);
  if (nbest !== undefined && !(Number.isInteger(nbest) && nbest >= 1 && nbest <= MAX_BEAM_WIDTH))
    throw new InputError(`nbest must be a whole number from 1 to ${MAX_BEAM_WIDTH}`);
  if (nbest && decoder !== 'attention')
    throw new InputError('only the attention decoder gives the n best trees');
  checkWithheld(without);
}

/** Without `needsTrees`, only sentences whose commas may need mending get a tree, which is much quicker. */
export async function analyseSegments(
  model: SpeechModel,
  segments: readonly Segment[],
  options: AnalyseOptions & TraceOptions,
  needsTrees: boolean,
): Promise<Analysed[]> {
  const { nbest, tracesAttention, without } = options;
  const { decoder = nbest ? 'attention' : 'chart', beamWidth, threshold = DEFAULT_THRESHOLD } = options;
  const analyses = new Map<Segment, Analysis>();
  const ask = async (group: readonly Segment[], decoder: AnalysisOptions['decoder']): Promise<void> => {
    if (group.length === 0) return;
    const utterances = group.map(({ tokens, track }) => ({
      tokens: withheldTokens(tokens, without),
      frames: track.frames,
    }));
    const answers = await model.analyse(utterances, {
      decoder,
      beamWidth,
      threshold,
      nbest,
      tracesAttention,
      writes: options.punctuate,
    });
    group.forEach((segment, position) => analyses.set(segment, answers[position]));
  };
  const spoken = segments.filter(({ tokens }) => tokens.length > 0);
  const needsTree = (segment: Segment): boolean =>
    needsTrees || decoder !== 'chart' || mayMendCommas(segment, options);
  await ask(spoken.filter(needsTree), decoder);
  await ask(
    spoken.filter((segment) => !analyses.has(segment)),
    'none',
  );
  return segments.map((segment) => {
    const analysis = analyses.get(segment);
    if (!analysis) return unspoken(segment);
    const disfluencies = disfluenciesOf(analysis, threshold);
    if (!options.punctuate) return { segment, analysis, disfluencies };
    const spelling = spellingOf(segment, analysis, model.language);
    const { questionProbability } = spelling;
    return { segment, analysis: { ...analysis, questionProbability }, disfluencies, spelling };
  });
}

/** Whether a removal may leave a comma that only the tree can judge. */
export function mayMendCommas(
  segment: Segment,
  { punctuate, verbatim, removeMarkers }: AnalyseOptions,
): boolean {
  if (verbatim) return false;
  if (segment.tokens.some(({ punctuation }) => punctuation === ',')) return true;
  return Boolean(punctuate && (removeMarkers || mayGainCommaAtFiller(segment)));
}

function disfluenciesOf(
  { edited, editingTerms, probabilities: { filler, marker } }: Analysis,
  threshold: number,
): (Disfluency | null)[] {
  return edited.map((isEdited, position) => {
    if (isEdited) return 'reparandum';
    if (editingTerms?.[position]) return 'editingTerm';
    if (Math.max(filler[position], marker[position]) < threshold) return null;
    return filler[position] >= marker[position] ? 'filler' : 'marker';
  });
}

/** Noise or punctuation by itself still gets a tree: its words under X, the treebank's label for the unknown. */
function unspoken(segment: Segment): Analysed {
  const tokens = segment.words
    .filter((word) => !isBlank(word))
    .map(({ word, index, start, end }) => {
      const leaf = fold(word).trim();
      const evidence = { punctuation: '', capitalised: false, otherWordsNext: null } as const;
      return { text: leaf, leaf, start, end, wordIndex: index, from: 0, to: word.length, ...evidence };
    });
  const phrase = { label: 'X', children: tokens.map(({ leaf }) => ({ tag: 'XX', word: leaf })) };
  const zeros = new Float32Array(tokens.length);
  const analysis: Analysis = {
    tree: { label: ROOT_LABEL, children: [phrase] },
    bracketProbabilities: [1],
    edited: tokens.map(() => false),
    probabilities: { reparandum: zeros, filler: zeros, marker: zeros, interruption: zeros, repair: zeros },
    questionProbability: 0,
  };
  return { segment: { ...segment, tokens }, analysis, disfluencies: tokens.map(() => null) };
}

/** The tree with the user's leaves, where the model read other spellings. */
export function writtenTree({ segment: { tokens }, analysis: { tree } }: Analysed): Phrase {
  if (!tree) throw new Error('the sentence was analysed without a tree');
  if (tokens.every(({ leaf, text }) => leaf === text)) return tree;
  let position = 0;
  const respell = (node: Tree): Tree =>
    isLeaf(node)
      ? { tag: node.tag, word: tokens[position++].leaf }
      : { label: node.label, children: node.children.map(respell) };
  return respell(tree) as Phrase;
}
