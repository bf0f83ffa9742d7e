/** A fault in what the user gave us. Its message says what happened, where, and what to do. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** A message names the command line's remedy in brackets, as in "(--label names one)". The app has controls instead. */
export function withoutFlags(message: string): string {
  return message.replace(/ \(--[a-z](?:"[^"]*"|[^")])*\)/g, '');
}

export function isOutOfMemory(error: unknown): error is RangeError {
  return error instanceof RangeError && /alloc|memory/i.test(error.message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
