import { computed, inject, onActivated, provide, ref, watch, type InjectionKey, type Ref } from 'vue';
import type { Spec } from '@core/experiment/planning/spec';
import { isValidSetting, shownSettings } from '@core/report/sections/settings';
import type { StudyKindName } from '@core/studies/registry';

type Shared = Partial<Pick<Spec, 'folds' | 'seed'>>;
const SHARED: InjectionKey<Ref<Shared>> = Symbol('shared settings');

/** Folds and seed mean the same in a run and a study, so what is typed in one form holds in the other. */
export const shareSettings = () => provide(SHARED, ref({}));

const sharedOf = (typed: Partial<Spec>, shared: boolean) =>
  Object.fromEntries(Object.entries(typed).filter(([name]) => ['folds', 'seed'].includes(name) === shared));

/** The user's changes to the settings of a preset or study. They start as what `earlier` changed. */
export function useChanges(
  base: () => Spec,
  earlier?: Spec,
  study: () => StudyKindName | undefined = () => undefined,
) {
  const differing = (spec: Spec) =>
    Object.fromEntries(
      shownSettings(spec, study()).flatMap((name) =>
        JSON.stringify(spec[name]) === JSON.stringify(base()[name]) ? [] : [[name, spec[name]]],
      ),
    );
  const shared = inject(SHARED, ref({}));
  const typed = ref<Partial<Spec>>({ ...(earlier && differing(earlier)), ...shared.value });
  watch(typed, () => (shared.value = sharedOf(typed.value, true)), { immediate: true });
  onActivated(() => (typed.value = { ...sharedOf(typed.value, false), ...shared.value }));
  const spec = computed((): Spec => ({ ...base(), ...typed.value }));
  /** Only those in use: a change to a method that is no longer chosen is kept for later, but not sent. */
  const changes = computed(() => differing(spec.value));
  const valid = computed(() =>
    Object.entries(changes.value).every(([name, value]) => isValidSetting(name, value)),
  );
  return { typed, spec, changes, valid };
}
