import type { Handlers } from '@core/contract';
import type { labelsContract } from '@core/contract/labels';
import type { Session } from '../session';

export const labelsHandlers: (session: Session) => Handlers<typeof labelsContract> = () => ({});
