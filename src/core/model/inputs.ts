import { contourInputs, tokenInputs, type TokenInputs } from './features/features.js';
import { Vocabulary } from './features/vocabulary.js';
import type { Feeds } from '../tensor/values.js';
import type { Utterance } from './analysis.js';
import type { EncoderConfig, ModelConfig } from './config.js';
import type { EncoderSetting } from './encoder.js';
import type { WordPieces } from './word-pieces.js';

/** A model's two encoders: one reads sentences, and the other finds them. */
export type EncoderName = 'parser' | 'segmenter';

/** Describes a model's encoders and prepares their inputs, alike in training and in use. */
export class Inputs {
  readonly vocabulary: Vocabulary;

  private constructor(
    private readonly config: ModelConfig,
    private readonly pieces?: WordPieces,
  ) {
    this.vocabulary = new Vocabulary(config.vocabulary);
  }

  static async of(config: ModelConfig): Promise<Inputs> {
    return new Inputs(config, config.bert && new (await import('./word-pieces.js')).WordPieces(config.bert));
  }

  setting(name: EncoderName, hasAudio: boolean): EncoderSetting {
    const { architecture, vocabulary, bert } = this.config;
    const common = { name, vocabularySize: vocabulary.words.length, hasAudio };
    return name === 'parser'
      ? { ...common, config: architecture.encoder, bert }
      : { ...common, config: architecture.segmenter as EncoderConfig };
  }

  /** How many word pieces a pretrained encoder reads for these tokens. */
  pieceCount({ tokens }: Utterance): number {
    return tokens.reduce((count, { text }) => count + (this.pieces?.piecesOf(text).length ?? 1), 0);
  }

  feeds(
    { config, bert, hasAudio }: EncoderSetting,
    utterances: readonly Utterance[],
    length: number,
  ): Feeds & TokenInputs {
    return {
      ...tokenInputs(utterances, length, this.vocabulary, config.features),
      ...(hasAudio && contourInputs(utterances, length)),
      ...(bert && this.pieces?.inputs(utterances, length)),
    };
  }
}
