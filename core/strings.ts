/** A copy of plain data with every string changed. */
export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === 'string') return change(data) as Data;
  if (Array.isArray(data)) return data.map((item) => mapStrings(item, change)) as Data;
  if (typeof data !== 'object' || data === null || ArrayBuffer.isView(data)) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, mapStrings(value, change)]),
  ) as Data;
}

/** Control characters but tab and line feed, and the marks that steer the direction of text. */
export const STEERING = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu;
const RIGHT_TO_LEFT =
  /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]\p{M}*(?!\p{M}|\s*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}])/gu;

/** Users' text can then neither drive a terminal nor turn round the figures that follow it. */
export const inert = (text: string) => text.replace(STEERING, '').replace(RIGHT_TO_LEFT, '$&\u200E');
