import manifest from '../package.json' with { type: 'json' };

export const APP_VERSION: string = manifest.version;

export const RESEARCH_USE_NOTICE =
  'Consilium is a research tool, not a medical device. Do not base the care of a patient on its output.';
