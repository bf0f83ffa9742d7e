import { z } from 'zod';
import { networkId, networkSettings, type NetworkId } from '../data/network';
import { folderRole } from '../folders/folder-levels';
import type { ImagePlan } from '../folders/import-plan';
import { description, modality } from '../imaging/extractors';
import type { Point } from '../imaging/raster';
import { fileToken, id, name, ofDataset, ofFile, returns, tableFile } from './channel';

export interface ImageItem {
  readonly id: number;
  readonly row: number;
  readonly name: string;
  /** Why someone should look at its outline. */
  readonly doubt: string | null;
}

export interface ImageDetail extends ImageItem {
  readonly width: number;
  readonly height: number;
  /** In shares of the width and height. Empty for histopathology. */
  readonly outline: Point[];
  readonly outlineSource: 'automatic' | 'drawn' | 'mask';
}

export interface NetworkStatus {
  /** Why it cannot be used. */
  readonly problem: string | null;
  /** Whether choosing its file would mend that. */
  readonly needsFile: boolean;
}

const share = z.number().min(0).max(1);

export const imageSource = z.strictObject({
  /** A folder, or a single picture. */
  folder: fileToken,
  labels: z.union([z.enum(['folders', 'none']), tableFile]),
  /** A role for each level of folders, outermost first. Without it they are guessed. */
  levels: z.array(folderRole).optional(),
  /** A folder of masks, which may be `folder` itself. */
  masks: fileToken.optional(),
});
export type ImageSource = z.infer<typeof imageSource>;

const imageImport = imageSource.extend({
  name,
  modality,
  describe: description.default('measures'),
  /** In place of DINOv2-small. */
  network: networkId.optional(),
  /** Columns of the label table to learn from. */
  extraFeatures: z.array(z.string()),
});
export type ImageImport = z.infer<typeof imageImport>;

export const imagesContract = {
  /** With `appendTo`, the folder is read by that dataset's recipe. */
  'images/plan': { input: imageSource.extend({ appendTo: id.optional() }), output: returns<ImagePlan>() },
  'images/import': { input: imageImport, output: returns<{ datasetId: number }>() },
  'images/list': { input: ofDataset, output: returns<ImageItem[]>() },
  'images/get': { input: z.strictObject({ imageId: id }), output: returns<ImageDetail>() },
  /** Null goes back to the automatic outline. */
  'images/outline': {
    input: z.strictObject({
      imageId: id,
      polygon: z
        .array(z.tuple([share, share]))
        .min(3)
        .max(10_000)
        .nullable(),
    }),
    output: returns<{ caution?: string }>(),
  },
  /** Unless `drawn` says what to do, nothing changes where a mask would replace a drawn outline: those images are named. */
  'images/useMasks': {
    input: ofDataset.extend({ masks: fileToken, drawn: z.enum(['keep', 'replace']).optional() }),
    output: returns<{ changed: number; doubtful: number; failed: string[] } | { drawn: string[] }>(),
  },

  'networks/status': { input: z.strictObject({ network: networkId }), output: returns<NetworkStatus>() },
  /** Keeps the file, or DINOv2's weights from a folder, if it is the one that `network` names. */
  'networks/provide': { input: z.strictObject({ network: networkId, file: fileToken }), output: returns() },
  /** Tries the user's own ONNX model, and keeps it. */
  'networks/adopt': {
    input: ofFile.extend({ settings: networkSettings }),
    output: returns<NetworkId>(),
  },
  'networks/addToDataset': { input: ofDataset.extend({ network: networkId }), output: returns() },
};
