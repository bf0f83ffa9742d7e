import { z } from 'zod';
import { labelBudget } from './label-budget';
import { labelRatio } from './label-ratio';
import { pareto } from './pareto';
import { subsetSize } from './subset-size';

export const studyKinds = {
  'subset-size': subsetSize,
  'label-ratio': labelRatio,
  pareto,
  'label-budget': labelBudget,
};

export type StudyKindName = keyof typeof studyKinds;
export const studyKindName = z.enum(Object.keys(studyKinds) as StudyKindName[]);
