import SQLite from 'better-sqlite3';
import { appPreferences } from '../../../shared/api/preferences.ts';
import { CausewayError } from '../../../shared/errors.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import { asStorageError } from '../../store/faults.ts';
import { formatOf, MIGRATIONS } from '../../store/migrations.ts';
import { parseStored } from '../../store/stored-json.ts';
import type { HistoryParts } from '../parts.ts';
import { type Portable, portableJson } from '../portable/portable.ts';
import { BACKUP_FORMAT, LIST_LINE, TRANSFER_LINE } from './format.ts';
import { listNamed } from './lists.ts';
import { storedNetworks } from './networks.ts';

/** A connection of its own sees the database as it was at the first row, while its engine goes on writing. */
function* entriesOf(file: string): Generator<string> {
  let database: SQLite.Database | undefined;
  try {
    database = new SQLite(file, { readonly: true, fileMustExist: true });
    database.exec('BEGIN');
    if (formatOf(database) > MIGRATIONS.length)
      throw new CausewayError('databaseTooNew', `${file} is from a newer Causeway. Update Causeway to back it up.`);
    for (const { key, value } of database
      .prepare<[], { key: string; value: string }>('SELECT * FROM user_data')
      .all()) {
      if (listNamed(key)) yield `${LIST_LINE}${JSON.stringify(key)},"items":${value}}`;
    }
    const next = database.prepare<[number], { seq: number; record: string }>(
      'SELECT seq, record FROM transfers WHERE seq > +? ORDER BY seq LIMIT 1',
    );
    const events = database.prepare<[number], Portable['events'][number]>(
      'SELECT at, text FROM transfer_events WHERE transfer = +? ORDER BY rowid',
    );
    for (let row = next.get(0); row; row = next.get(row.seq)) {
      const portable = { record: parseStored(row.record) as TransferRecord, events: events.all(row.seq) };
      yield `${TRANSFER_LINE}${portableJson(portable)}}`;
    }
  } catch (error) {
    throw asStorageError(error, file);
  } finally {
    database?.close();
  }
}

/** The lines of a backup of every network in the data folder. */
export function* backupEntries({
  settings,
  networkKey,
  database,
  clock,
}: Pick<HistoryParts, 'settings' | 'networkKey' | 'database' | 'clock'>): Generator<string> {
  const { preferences, networkPreferences, endpoints } = settings.read();
  yield JSON.stringify({
    causewayBackup: BACKUP_FORMAT,
    createdAt: new Date(clock.now()).toISOString(),
    preferences: Object.fromEntries(Object.entries(preferences).filter(([name]) => name in appPreferences.shape)),
  });
  for (const { key, file } of storedNetworks({ key: networkKey, file: database.name })) {
    yield JSON.stringify({ network: key, preferences: networkPreferences[key] ?? {}, endpoints: endpoints[key] ?? {} });
    yield* entriesOf(file);
  }
  yield JSON.stringify({ end: true });
}
