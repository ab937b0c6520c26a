/** The file and the place in it that a message names. */
export interface Where {
  readonly file?: string;
  readonly place?: string;
}

/** A fault in what the user gave us. Its message is one line: the file, the place and the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(cause: string, where: Where = {}) {
    super([where.file, where.place, cause].filter(Boolean).join(': '));
  }
}
