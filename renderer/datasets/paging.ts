/** The whole pages that cover the items in view, so that a little scrolling asks for nothing new. */
export function pagesCovering(
  visible: readonly { index: number }[],
  pageSize: number,
): { from: number; count: number } {
  const [first, last] = [visible[0]?.index ?? 0, visible.at(-1)?.index ?? 0];
  const from = Math.floor(first / pageSize) * pageSize;
  return { from, count: Math.ceil((last + 1) / pageSize) * pageSize - from };
}
