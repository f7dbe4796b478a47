// Who counts as staff.
import type { Session } from './schema.ts';

export const STAFF_PERMISSION = 'quelea.staff';

export const isStaff = (session: Pick<Session, 'permissions'> | undefined): boolean =>
  session?.permissions?.includes(STAFF_PERMISSION) === true;
