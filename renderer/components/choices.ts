/** A registry's entries as the list that ChoiceCards takes. */
export function choicesOf<Key extends string>(registry: Record<Key, { title: string; help: string }>) {
  return (Object.keys(registry) as Key[]).map((key) => ({ key, ...registry[key] }));
}
