const whole = new Intl.NumberFormat('en');

export const formatCount = (count: number) => whole.format(count);

/** "1 case", "1,200 cases". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** The first few of a list, for a message. */
export function listed(items: readonly string[], most = 10): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

export const capitalised = (text: string) => text[0].toUpperCase() + text.slice(1);
