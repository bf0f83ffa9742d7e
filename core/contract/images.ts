import { z } from 'zod';
import type { ExtractorId } from '../data/dataset';
import { networkId, networkSettings, type NetworkId } from '../data/network';
import { tiling } from '../data/tiles';
import { folderRole } from '../folders/folder-levels';
import type { ImagePlan } from '../folders/import-plan';
import { description, modality } from '../imaging/extractors';
import type { Point } from '../imaging/raster';
import {
  fileToken,
  id,
  name,
  nothing,
  ofDataset,
  ofFile,
  returns,
  tableFile,
  type ChosenFile,
} from './channel';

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
  labels: z.union([z.enum(['folders', 'none', 'parts']), tableFile]),
  /** A role for each level of folders, outermost first. Without it they are guessed. */
  levels: z.array(folderRole).optional(),
  /** A folder of masks, which may be `folder` itself. */
  masks: fileToken.optional(),
  /** A folder of slides' GeoJSON files, if they do not lie beside the slides. */
  regions: fileToken.optional(),
  /** A table of the slides' tiles. Its other parts lie beside it. */
  parts: fileToken.optional(),
});
export type ImageSource = z.infer<typeof imageSource>;

const imageImport = imageSource.extend({
  name,
  modality,
  describe: description.default('measures'),
  /** In place of DINOv2-small. */
  network: networkId.optional(),
  /** Of slides. Without them, the usual cut and the scale that their headers suggest. */
  tiling: tiling.optional(),
  micronsPerPixel: z.number().min(0.05).max(50).optional(),
  /** Columns of the label table to learn from. */
  extraFeatures: z.array(z.string()),
});
export type ImageImport = z.infer<typeof imageImport>;

export interface FolderSurvey {
  /** Some of the files are plainly slides. */
  readonly slides: boolean;
  /** The longest side among a few of the pictures. */
  readonly longest: number;
  /** Slides that need no measuring, as an import that stopped or a cluster has done it. */
  readonly earlier?: { readonly extractor: ExtractorId; readonly slides: number };
  readonly notes: string[];
  readonly micronsPerPixel?: number;
  /** How many slides have a GeoJSON file. */
  readonly withRegions?: number;
}

const stoppedImport = z.strictObject({ folder: fileToken, appendTo: id.optional() });

export const imagesContract = {
  'images/survey': {
    input: imageSource
      .pick({ regions: true, parts: true })
      .extend({ ...stoppedImport.shape, asSlides: z.boolean() }),
    output: returns<FolderSurvey>(),
  },
  /** The imports of slides that a quit, a crash or a fault has stopped. */
  'images/stopped': {
    input: nothing,
    output: returns<{ folder: ChosenFile; appendTo?: number; slides: number }[]>(),
  },
  'images/discardStopped': { input: stoppedImport, output: returns() },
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
