import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { cannotWrite } from '../../store/faults.ts';

const owner = z.object({
  pid: z.number(),
  port: z.number().int().min(1).max(65_535),
  secret: z.string().regex(/^\w+$/),
  fingerprint: z.string(),
  offline: z.boolean(),
});
export type Owner = z.infer<typeof owner>;

/** The secret lets its reader ask the wallet, so only this user may read it. */
export function publishOwner(file: string, details: Owner): void {
  try {
    writeFileSync(`${file}.new`, JSON.stringify(details), { mode: 0o600 });
    renameSync(`${file}.new`, file);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

export function withdrawOwner(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** A killed owner leaves its file behind: believe it only once that owner has answered. */
export function readOwner(file: string): Owner | null {
  try {
    return owner.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return null;
  }
}
