import type { Handlers } from '@core/contract';
import type { experimentsContract } from '@core/contract/experiments';
import type { Session } from '../session';

export const experimentsHandlers: (session: Session) => Handlers<typeof experimentsContract> = () => ({});
