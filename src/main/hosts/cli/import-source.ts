import { open } from 'node:fs/promises';
import { IMPORT_CHUNK_BYTES } from '../../../shared/api/import.ts';
import { unreadable } from '../text-file.ts';
import type { Context } from './context.ts';

export interface Source {
  /** A pipe has the size 0. */
  bytes: number;
  /** Hands over the chunks in base64, each with the bytes read so far, until the file ends or the command is stopped. */
  send(write: (data: string, sent: number) => Promise<unknown>): Promise<void>;
}

/** A file to import or restore. */
export async function openSource(context: Context, path: string): Promise<Source> {
  const refuse = (error: unknown) => Promise.reject(unreadable(path, error));
  const handle = await open(path).catch(refuse);
  context.onClose(() => handle.close());
  const buffer = Buffer.alloc(IMPORT_CHUNK_BYTES);
  const read = async () => (await handle.read(buffer).catch(refuse)).bytesRead;
  return {
    bytes: (await handle.stat()).size,
    async send(write) {
      let sent = 0;
      for (let length = await read(); length > 0 && !context.stop.aborted; length = await read()) {
        sent += length;
        await write(buffer.toString('base64', 0, length), sent);
      }
    },
  };
}
