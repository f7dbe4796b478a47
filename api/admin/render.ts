import ejs from 'ejs';
import type { Response } from 'express';
import { assetPath } from '../../infra/assets.ts';
import { roughly } from './time-spans.ts';

const utcTime = (ms: number) => `${new Date(ms).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

/** No page is cached, so that Back shows the present state, and no player's data stays on the operator's disk. */
export async function render(res: Response, view: string, data: object): Promise<void> {
  const values = { ...res.locals, span: roughly, when: utcTime, ...data };
  const page = await ejs.renderFile(assetPath(`api/admin/views/${view}.ejs`), values, { cache: true });
  res.set('Cache-Control', 'no-store').type('html').send(page);
}
