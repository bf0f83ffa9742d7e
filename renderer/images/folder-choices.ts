import { ref, watch } from 'vue';
import type { ImageSource } from '@core/contract/images';
import type { FolderRole } from '@core/folders/folder-levels';
import { useQuery } from '../api/query';

/**
 * The plan for a folder, with the choices that it offers: the roles of its levels, and whether its own masks
 * are used. `source` gives the request with those choices, or null while something is still to be chosen.
 */
export function useFolderPlan(
  chosen: () => ImageSource | null,
  hasOutlines: () => boolean,
  appendTo?: () => number | undefined,
) {
  const levels = ref<FolderRole[]>();
  const ownMasks = ref(true);
  const hasMasks = ref(false);

  function source(): ImageSource | null {
    const given = chosen();
    if (!given) return null;
    const masks = given.masks ?? (hasMasks.value && ownMasks.value ? given.folder : undefined);
    return { ...given, levels: levels.value && [...levels.value], masks: hasOutlines() ? masks : undefined };
  }
  const {
    data: plan,
    error,
    loading,
  } = useQuery('images/plan', () => {
    const request = source();
    return request && { ...request, appendTo: appendTo?.() };
  });
  watch(plan, (found) => (hasMasks.value = Boolean(found?.masksFound.length)));
  return { plan, error, loading, levels, ownMasks, source };
}
