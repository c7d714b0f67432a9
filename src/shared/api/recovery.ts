import { z } from 'zod';

/** Each part is null if it was sound. `setAside` is where the old file lies now. */
const recovery = z.object({
  settings: z
    .object({
      setAside: z.string(),
      backupAt: z.string().nullable(),
      /** A proxy may have been set, so no server is contacted until it is set again or turned off. */
      proxyUnknown: z.boolean(),
    })
    .nullable(),
  database: z
    .object({
      /** Null if the file was missing. */
      setAside: z.string().nullable(),
      /** Records that could still be read from the old file, and those that only a backup had. */
      salvaged: z.number(),
      fromBackup: z.number(),
      backupAt: z.string().nullable(),
    })
    .nullable(),
});
export type Recovery = z.infer<typeof recovery>;

export const recoveryMethods = {
  /** Sets damaged settings and a damaged database aside; with `downgrade`, also a database from a newer release. */
  'storage.recover': { input: z.object({ downgrade: z.boolean().default(false) }), output: recovery },
} as const;
