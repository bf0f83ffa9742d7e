import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import { InputError, messageOf } from '../errors';

const SAMPLE_BYTES = 200_000;
const ENCODINGS = ['UTF-8', 'UTF-16LE', 'UTF-16BE'];

function guessEncoding(sample: Uint8Array): string {
  // The analysis takes a fifth of a second, and plain ASCII needs none.
  if (sample.every((byte) => byte > 0 && byte < 128)) return 'UTF-8';
  return analyse(sample).find(({ name }) => ENCODINGS.includes(name))?.name ?? 'windows-1252';
}

/** The text with line feeds for line ends. A byte-order mark wins over `encoding`. */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  const label = encoding ?? guessEncoding(bytes.subarray(0, SAMPLE_BYTES));
  let text: string;
  try {
    text = legacyHookDecode(bytes, label);
  } catch (error) {
    throw new InputError(`The file cannot be read as ${label} text: ${messageOf(error)}`);
  }
  if (text.includes('\0')) {
    throw new InputError(
      'The file is not a table that can be read. Save it as CSV or XLSX (not the older XLS).',
    );
  }
  if (encoding === undefined && text.includes('\uFFFD')) {
    throw new InputError(
      `Part of the file is not ${label} text. Set its encoding (--encoding), such as windows-1252.`,
    );
  }
  return text.includes('\r') ? text.replace(/\r+\n|\r/g, '\n') : text;
}
