import { z } from 'zod';

export const ROLES = ['paper', 'velocity'] as const;
export type Role = (typeof ROLES)[number];

/** Every node, every node of one role, or one node. */
export type Destination = 'broadcast' | Role | `node:${string}`;

const NAME = /^[A-Za-z0-9._-]{1,64}$/;

/** A node id or a namespace. */
export const nameSchema = z.string('must be 1 to 64 letters, digits, dots, underscores or hyphens').regex(NAME);

export const topicNameSchema = z
  .string('must be 1 to 128 of a-z, 0-9, ".", "_", ":" and "-", starting with a letter or digit')
  .regex(/^[a-z0-9][a-z0-9._:-]{0,127}$/);

export const destinationSchema = z.union(
  [z.enum(['broadcast', ...ROLES]), z.templateLiteral(['node:', nameSchema])],
  'must be broadcast, paper, velocity or node:<id>',
);

export const contentTypeSchema = z
  .string('must be 1 to 128 characters, and not blank')
  .refine((text) => text.length <= 128 && text.trim() !== '');

export function channelOf(namespace: string, destination: Destination): string {
  return `relay:${namespace}:${destination}`;
}
