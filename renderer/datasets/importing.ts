import type { Router } from 'vue-router';
import type { ChosenFile } from '@core/contract/channel';
import { admitDropped, call } from '../api/client';
import { isPackFile, openPack } from '../label/packs/open-pack';
import { useDatasets } from '../stores/datasets';
import { useToasts } from '../stores/toasts';

/** With `datasetId`, the file updates that dataset. */
export function openImport(router: Router, file: ChosenFile, datasetId?: number) {
  if (isPackFile(file)) return openPack(router, file);
  const { token, name, isFolder, isPicture } = file;
  const forTable = datasetId === undefined ? '/datasets/import' : `/datasets/${datasetId}/update`;
  const path = isFolder || isPicture ? '/datasets/import-images' : forTable;
  return router.push({ path, query: { file: token, fileName: name, datasetId } });
}

export async function chooseImport(
  router: Router,
  kind: 'table' | 'folder',
  datasetId?: number,
): Promise<void> {
  const file = await call('files/choose', { kind });
  if (file) await openImport(router, file, datasetId);
}

/** One picture is seldom a dataset by itself: dropped on a dataset of images, it is added to that, and a model explains it. */
export async function openDropped(router: Router, files: readonly File[]): Promise<void> {
  if (files.length > 1)
    useToasts().fail('Drop one file at a time. For many pictures, drop the folder that holds them.');
  const file = files.length === 1 ? await admitDropped(files[0]) : null;
  if (!file) return;
  const { modelId } = router.currentRoute.value.params;
  if (file.isPicture && modelId)
    return void (await router.push({
      path: `/models/${Number(modelId)}/case`,
      query: { photo: file.token },
    }));
  const shown = useDatasets().byId(Number(router.currentRoute.value.params.datasetId));
  await openImport(router, file, file.isPicture && shown?.origin.extractor ? shown.id : undefined);
}
