import { z } from 'zod';
import type { Caution } from '../cautions';
import type { CaseField } from '../models/case-form';
import type { Explanation } from '../models/explanation';
import type { HeatMap } from '../models/heat-map';
import { fileToken, id, ofExperiment, returns } from './channel';
import type { JudgedSlide } from './slides';

export interface ShownCase extends Omit<Explanation, 'similar' | 'tileScores'> {
  readonly name: string;
  /** Its label, if it has one. */
  readonly truth: string | null;
  readonly classes: readonly { name: string; colour: number }[];
  /** A stored image, or a JPEG of one that is not stored. */
  readonly picture: number | Uint8Array | null;
  readonly heat: HeatMap | null;
  readonly slide: JudgedSlide | null;
  /** Which model this is, where that is not plain. */
  readonly scoredBy: string | null;
  /** The model's worst. */
  readonly caution: Caution | null;
  readonly similar: { name: string; label: string; imageId: number | null }[];
}

const row = z.int().min(0);
const shown = returns<ShownCase>();

/** One case, explained. Nothing is stored. */
export const casesContract = {
  'cases/fields': {
    input: z.strictObject({ modelId: id }),
    output: returns<{ fields: CaseField[]; needsPhoto: boolean }>(),
  },
  'cases/entered': {
    input: z.strictObject({
      modelId: id,
      photo: fileToken.optional(),
      values: z.array(z.tuple([z.string(), z.string().max(200)])),
    }),
    output: shown,
  },
  'cases/predicted': { input: z.strictObject({ applicationId: z.int(), row }), output: shown },
  /** A labelled case is scored by a model that held it out. */
  'cases/ofRun': { input: ofExperiment.extend({ row }), output: shown },
};
