import type { Handlers } from '@core/contract';
import type { imagesContract } from '@core/contract/images';
import type { Session } from '../session';

export const imagesHandlers: (session: Session) => Handlers<typeof imagesContract> = () => ({});
