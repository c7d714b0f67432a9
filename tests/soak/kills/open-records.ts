import { join } from 'node:path';
import SQLite from 'better-sqlite3';
import { hasEnded, type Transfer } from '../../../src/shared/transfer/transfer.ts';

/** The pending records whose nonce no node has told. The API does not show that. */
function withoutNonce(dataDir: string): unknown[] {
  const database = new SQLite(join(dataDir, 'networks', 'custom', 'trial.sqlite'), { readonly: true });
  try {
    const query = "SELECT id FROM transfers WHERE state = 'pending' AND NOT record ->> '$.trail.exact'";
    return database.prepare(query).pluck().all();
  } finally {
    database.close();
  }
}

/** Sorts the records that have not ended. Two kinds rightly stay open, as no chain can prove that they will never be mined. */
export function openRecords(dataDir: string, records: Transfer[]) {
  const unknownNonces = new Set(withoutNonce(dataDir));
  const open = records.filter(({ state }) => !hasEnded(state));
  // The app died between recording a request and the wallet's answer.
  const unanswered = open.filter(({ state, source }) => state === 'signing' && source.hash === null);
  // The chain lost the transaction before any node had shown it.
  const dropped = open.filter(({ id, notFound }) => notFound && unknownNonces.has(id));
  const unfinished = open.filter((record) => !unanswered.includes(record) && !dropped.includes(record));
  return { unanswered, dropped, unfinished };
}
export type OpenRecords = ReturnType<typeof openRecords>;
