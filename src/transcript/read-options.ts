export const INPUT_FORMATS = ['jsonl', 'text'] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface ReadOptions {
  /** What messages call the input. */
  readonly file?: string;
  /** The format, where the content should not decide it. */
  readonly from?: InputFormat;
  /** The TextGrid tier that holds the words. */
  readonly tier?: string;
}
