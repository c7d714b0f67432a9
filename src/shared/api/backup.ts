import { z } from 'zod';
import { IMPORT_CHUNK_BYTES, importResult } from './import.ts';

const nothing = z.object({});
const byId = z.object({ id: z.string().max(300) });

const restoreResult = importResult.pick({ added: true, known: true, skipped: true, skippedCount: true }).extend({
  /** Contacts, watched addresses, imported tokens, pool drafts, endpoints and preferences that were added. */
  items: z.number(),
  /** The file also holds these. Each is restored while it is the network in use. */
  otherNetworks: z.array(z.string()),
});
export type RestoreResult = z.infer<typeof restoreResult>;

/** One backup and one restore run at a time: beginning another ends the last. */
export const backupMethods = {
  'backup.begin': { input: nothing, output: byId },
  /** The next part of the file. */
  'backup.read': { input: byId, output: z.object({ text: z.string(), done: z.boolean(), records: z.number() }) },
  'restore.begin': { input: nothing, output: byId },
  /** `data` is the next bytes, in base64. What has been merged stays, whatever follows. */
  'restore.write': { input: byId.extend({ data: z.string().max(2 * IMPORT_CHUNK_BYTES) }), output: nothing },
  'restore.end': { input: byId, output: restoreResult },
} as const;
