import SQLite from 'better-sqlite3';

export const GARBLED = 'a row of it is garbled';

/** SQLite keeps no checksums, so damage within a row shows only in its text. It is then raised as SQLite would. */
export function parseStored(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new SQLite.SqliteError(GARBLED, 'SQLITE_CORRUPT');
  }
}
