import { ref } from 'vue';
import type { Reverted, Verdict } from '@core/contract/labels';
import { counted } from '@core/wording';
import { useLabelContext } from './context';
import { onScopeDispose } from 'vue';
import { keyName } from '@core/labelling/key-name';

const REPEATABLE = ['arrowleft', 'arrowright'];

function isTyping({ target }: KeyboardEvent): boolean {
  return (
    target instanceof HTMLInputElement ||
    target instanceof HTMLTextAreaElement ||
    document.querySelector('dialog[open]') !== null
  );
}

export type KeyMap = Partial<Record<string, () => unknown>>;

/** Keys that work wherever the focus is, except in text and dialogs. A key that is held down labels only once. */
export function useKeys(keys: () => KeyMap, run: (act: () => void) => void = (act) => act()): void {
  function press(event: KeyboardEvent): void {
    const name = keyName(event);
    if (!keys()[name] || event.altKey || event.defaultPrevented || isTyping(event)) return;
    event.preventDefault();
    if (!event.repeat || REPEATABLE.includes(name)) run(() => void keys()[name]?.());
  }
  window.addEventListener('keydown', press);
  onScopeDispose(() => window.removeEventListener('keydown', press));
}

export function undoKeys(revert: (kind: 'undo' | 'redo') => unknown): KeyMap {
  const [undo, redo] = [() => revert('undo'), () => revert('redo')];
  return { z: undo, 'ctrl+z': undo, y: redo, 'ctrl+y': redo, 'ctrl+shift+z': redo };
}

export const KEYED_CLASSES = 9;

/** The verdicts that a reader can give, by key or by button, to one case or to many. */
export function useVerdicts(apply: (verdict: Verdict) => unknown, isReady: () => boolean) {
  const { classes, asReader } = useLabelContext();
  const excluding = ref(false);
  const whenReady = (act: () => unknown) => isReady() && asReader(act);
  const give = (verdict: Verdict) => whenReady(() => apply(verdict));
  const exclude = () => whenReady(() => (excluding.value = true));

  const keys = (): KeyMap => ({
    ...Object.fromEntries(
      classes.value
        .slice(0, KEYED_CLASSES)
        .map(({ id }, i) => [i + 1, () => give({ state: 'labelled', classId: id })]),
    ),
    0: () => give({ state: 'unlabelled' }),
    u: () => give({ state: 'unsure' }),
    x: exclude,
  });

  const nameOf = (verdict: Verdict) =>
    verdict.state === 'labelled'
      ? (classes.value.find(({ id }) => id === verdict.classId)?.name ?? '')
      : verdict.state;

  return { excluding, give, exclude, keys, nameOf, whenReady };
}

export function describeRevert(kind: 'undo' | 'redo', reverted: Reverted | null): string {
  if (!reverted) return `There is nothing of yours to ${kind}.`;
  const done = kind === 'undo' ? 'Undid' : 'Redid';
  if ('classChange' in reverted) return `${done}: ${reverted.classChange}.`;
  return `${done} a change to ${counted(reverted.cases, 'case')}.`;
}
