import { InputError } from '../core/input-error.js';

/** A refusal with a status of its own. Any other fault in the input is a 400. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

/** What the client is told. A fault of ours goes to `onFault`, and its details stay on the server. */
export function describeError(
  error: unknown,
  onFault: (error: unknown) => void,
): { status: number; error: string } {
  const { statusCode, message } = error as Partial<HttpError>;
  const status = error instanceof InputError ? 400 : statusCode;
  if (status !== undefined && status !== 500) return { status, error: String(message) };
  onFault(error);
  return { status: 500, error: 'the request failed; the service has logged why' };
}
