import { z } from 'zod';

/** Raise it when an older release would misread a backup. */
export const BACKUP_FORMAT = 1;

export const TRANSFER_LINE = '{"transfer":';
export const LIST_LINE = '{"list":';

const values = z.record(z.string(), z.unknown());

export const opening = z.object({ causewayBackup: z.int().min(1), preferences: values.catch({}) });

/** Every line after the first. Lists and transfers belong to the network named last. */
export const entry = z.union([
  z.object({ transfer: z.looseObject({}) }),
  z.object({ network: z.string().max(300), preferences: values, endpoints: values }),
  z.object({ list: z.string(), items: z.array(z.unknown()) }),
  z.object({ end: z.literal(true) }),
]);
export type Entry = z.infer<typeof entry>;
