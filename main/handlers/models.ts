import type { Handlers } from '@core/contract';
import type { modelsContract } from '@core/contract/models';
import type { Session } from '../session';

export const modelsHandlers: (session: Session) => Handlers<typeof modelsContract> = () => ({});
