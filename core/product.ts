import { version } from '../package.json';

export const APP_VERSION: string = version;

export const RESEARCH_USE_NOTICE =
  'Consilium is a research tool, not a medical device. Do not base the care of a patient on its output.';
