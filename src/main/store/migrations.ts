import type SQLite from 'better-sqlite3';

/** Run in order; a database's `user_version` is how many it has had. Append only: a released one never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  -- 'record' is the whole TransferRecord as JSON. The other columns repeat parts of it, for constraints and queries.
  CREATE TABLE transfers (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    parent TEXT,
    state TEXT NOT NULL,
    action TEXT,
    in_flight INTEGER NOT NULL,
    followed INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    source_chain TEXT NOT NULL,
    source_hash TEXT,
    position INTEGER NOT NULL,
    sender TEXT,
    symbol TEXT,
    amount_order TEXT,
    destination_chain TEXT,
    payout_hash TEXT,
    payout_place INTEGER,
    search_text TEXT NOT NULL,
    record TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX transfers_identity ON transfers (source_chain, source_hash, position);
  CREATE UNIQUE INDEX transfers_paid_once ON transfers (destination_chain, payout_hash, payout_place)
    WHERE payout_hash IS NOT NULL;
  CREATE INDEX transfers_newest ON transfers (kind, created_at);
  CREATE INDEX transfers_followed ON transfers (source_chain, sender) WHERE followed;
  CREATE INDEX transfers_in_flight ON transfers (started_at, action, kind) WHERE in_flight;
  CREATE INDEX transfers_children ON transfers (parent) WHERE parent IS NOT NULL;

  CREATE TABLE transfer_aliases (
    transfer INTEGER NOT NULL REFERENCES transfers ON DELETE CASCADE,
    chain TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (transfer, hash)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX transfer_aliases_by_hash ON transfer_aliases (chain, hash);

  CREATE TABLE transfer_events (
    transfer INTEGER NOT NULL REFERENCES transfers ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX transfer_events_by_transfer ON transfer_events (transfer);

  -- How far each chain has been read.
  CREATE TABLE cursors (chain TEXT PRIMARY KEY, cursor TEXT NOT NULL) STRICT;

  -- Anything here can be fetched again.
  CREATE TABLE cache (key TEXT PRIMARY KEY, value TEXT NOT NULL, stored_at INTEGER NOT NULL) STRICT;
  `,
  `
  -- Small things that the user made, as JSON: the address book, imported tokens, wallet connections.
  CREATE TABLE user_data (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE INDEX transfers_by_sender ON transfers (sender, created_at);
  CREATE INDEX transfers_last_sent ON transfers (kind, started_at);
  UPDATE transfers SET record = json_set(record, '$.deposit', NULL, '$.proposal', NULL);
  `,
  `
  -- Transfers that no filter can tell apart, dates and their own text aside. What is unknown is ''.
  -- 'words' is what a search finds in all of them; 'lag' is the most that one was recorded after it was sent.
  CREATE TABLE transfer_groups (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    state TEXT NOT NULL,
    protocol TEXT NOT NULL,
    source_chain TEXT NOT NULL,
    destination_chain TEXT NOT NULL,
    symbol TEXT NOT NULL COLLATE NOCASE,
    sender TEXT NOT NULL,
    words TEXT NOT NULL,
    size INTEGER NOT NULL DEFAULT 0,
    lag INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE UNIQUE INDEX transfer_groups_identity
    ON transfer_groups (sender, words, source_chain, destination_chain, protocol, state, kind, hidden, symbol);
  CREATE INDEX transfer_groups_by_state ON transfer_groups (state);
  CREATE INDEX transfer_groups_by_symbol ON transfer_groups (symbol);
  CREATE INDEX transfer_groups_by_source ON transfer_groups (source_chain);
  CREATE INDEX transfer_groups_by_destination ON transfer_groups (destination_chain);

  ALTER TABLE transfers ADD COLUMN group_id INTEGER;
  ALTER TABLE transfers ADD COLUMN protocol TEXT;
  ALTER TABLE transfers ADD COLUMN value_usd REAL;
  ALTER TABLE transfers ADD COLUMN seconds_to_arrive REAL;
  DROP INDEX transfers_by_sender;
  DROP INDEX transfers_last_sent;

  -- The search text began with the two symbols, a line each. They move to the group, as does the sender,
  -- which is there twice if it is also the recipient.
  CREATE TABLE moving AS
    SELECT seq, kind, state, coalesce(record ->> 'protocol', '') AS protocol, source_chain,
      coalesce(destination_chain, '') AS destination_chain, coalesce(symbol, '') AS symbol,
      coalesce(sender, '') AS sender, substr(search_text, 1, cut) || lower(coalesce(sender, '')) AS words, cut,
      char(10) || lower(coalesce(sender, '')) || char(10) AS sender_line
    FROM (
      SELECT *, coalesce(length(nullif(symbol, '')) + 1, 0)
        + coalesce(length(nullif(record ->> '$.expected.token.symbol', '')) + 1, 0) AS cut
      FROM transfers
    );
  INSERT OR IGNORE INTO transfer_groups (kind, hidden, state, protocol, source_chain, destination_chain, symbol, sender, words)
    SELECT kind, 0, state, protocol, source_chain, destination_chain, symbol, sender, words FROM moving;
  UPDATE transfers SET
    group_id = g.id,
    protocol = nullif(g.protocol, ''),
    search_text = trim(replace(replace(
      char(10) || substr(search_text, m.cut + 1) || char(10), m.sender_line, char(10)
    ), m.sender_line, char(10)), char(10))
  FROM moving m JOIN transfer_groups g
    ON (g.sender, g.words, g.source_chain, g.destination_chain, g.protocol, g.state, g.kind, g.symbol)
      = (m.sender, m.words, m.source_chain, m.destination_chain, m.protocol, m.state, m.kind, m.symbol)
  WHERE m.seq = transfers.seq;
  DROP TABLE moving;

  CREATE INDEX transfers_sent_from_here ON transfers (kind, created_at)
    WHERE state = 'arrived' AND record ->> 'journal' IS NOT NULL;

  -- Each order twice: over all transfers, and within a group.
  CREATE INDEX transfers_by_created ON transfers (created_at, seq, group_id, started_at);
  CREATE INDEX transfers_by_started ON transfers (started_at, seq, group_id);
  CREATE INDEX transfers_by_amount ON transfers (amount_order, seq, group_id, started_at);
  CREATE INDEX transfers_grouped_by_created ON transfers (group_id, created_at, seq, started_at);
  CREATE INDEX transfers_grouped_by_started ON transfers (group_id, started_at, seq, amount_order);
  CREATE INDEX transfers_grouped_by_amount ON transfers (group_id, amount_order, seq, started_at);
  UPDATE transfer_groups SET (size, lag) =
    (SELECT count(*), max(created_at - started_at) FROM transfers WHERE group_id = transfer_groups.id);

  -- These name candidates, which are then held against 'search_text'. Those in the queue are candidates of every search.
  CREATE VIRTUAL TABLE transfer_search
    USING fts5 (text, tokenize = 'trigram case_sensitive 1', detail = none, content = '', contentless_delete = 1);
  CREATE VIRTUAL TABLE transfer_words
    USING fts5 (text, tokenize = 'ascii', detail = none, content = '', contentless_delete = 1);
  CREATE TABLE transfer_search_queue (transfer INTEGER PRIMARY KEY) STRICT;
  INSERT INTO transfer_search (rowid, text) SELECT seq, search_text FROM transfers;
  INSERT INTO transfer_words (rowid, text) SELECT seq, replace(search_text, '0x', ' 0x') FROM transfers;

  -- It calls no function and cannot conflict: either would cost every insert a statement journal.
  CREATE TRIGGER transfer_added AFTER INSERT ON transfers BEGIN
    UPDATE transfer_groups SET size = size + 1,
      lag = CASE WHEN new.created_at - new.started_at > lag THEN new.created_at - new.started_at ELSE lag END
      WHERE id = new.group_id;
    INSERT INTO transfer_search_queue VALUES (new.seq) ON CONFLICT DO NOTHING;
  END;
  CREATE TRIGGER transfer_moved AFTER UPDATE OF group_id, created_at, started_at ON transfers BEGIN
    UPDATE transfer_groups SET size = size - 1 WHERE id = old.group_id;
    UPDATE transfer_groups SET size = size + 1, lag = max(lag, new.created_at - new.started_at) WHERE id = new.group_id;
  END;
  CREATE TRIGGER transfer_reworded AFTER UPDATE OF search_text ON transfers BEGIN
    INSERT OR IGNORE INTO transfer_search_queue VALUES (new.seq);
  END;
  CREATE TRIGGER transfer_removed AFTER DELETE ON transfers BEGIN
    UPDATE transfer_groups SET size = size - 1 WHERE id = old.group_id;
    INSERT OR IGNORE INTO transfer_search_queue VALUES (old.seq);
  END;
  `,
  `
  -- A search's candidates are filtered and ordered by this, so that their wide rows stay unread.
  CREATE INDEX transfers_sort_keys ON transfers (seq, group_id, created_at, started_at, amount_order);

  -- The few transfers whose text is more than lines of hex, with that text. Only they can match a word.
  CREATE INDEX transfers_worded ON transfers (group_id, started_at, seq, created_at, amount_order, search_text)
    WHERE search_text GLOB '*[^0-9a-fx\n]*';
  `,
];

/** How many of the migrations it has had. */
export const formatOf = (database: SQLite.Database) => Number(database.pragma('user_version', { simple: true }));
