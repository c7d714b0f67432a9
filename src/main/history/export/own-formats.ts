import { toDecimal } from '../../../shared/amounts/units.ts';
import { LONGEST_NOTE } from '../../../shared/api/history.ts';
import { plainText } from '../../../shared/format.ts';
import { present } from '../../../shared/transfer/present.ts';
import { startedAt, type TransferRecord } from '../../../shared/transfer/record.ts';
import type { Leg } from '../../../shared/transfer/transfer.ts';
import type { HistoryParts } from '../parts.ts';
import { RECORD_COLUMN } from '../portable/own-csv.ts';
import { type Portable, portableJson } from '../portable/portable.ts';
import { csvLine, csvLineWithJson, utcTime } from './csv.ts';
import type { Format } from './format.ts';
import { bridgeFee } from './movement.ts';

type Parts = Pick<HistoryParts, 'ledger' | 'chains' | 'clock'>;

const COLUMNS = [
  'Date (UTC)',
  'Kind',
  'State',
  'Protocol',
  'From Chain',
  'Sender',
  'Sent Amount',
  'Sent Token',
  'Source Hash',
  'To Chain',
  'Recipient',
  'Received Amount',
  'Received Token',
  'Destination Hash',
  'Fee Amount',
  'Fee Token',
  'Value (USD)',
  'Note',
  RECORD_COLUMN,
];

function withTimeline({ ledger }: Parts, record: TransferRecord, seq?: number): Portable {
  return { record, events: seq === undefined ? ledger.rows.events(record.id) : ledger.rows.eventsOfRow(seq) };
}

function legCells({ chains }: Parts, { chain, account, amount, token, hash }: Leg) {
  const name = chain && (chains.describe(chain)?.name ?? chain);
  return [name, account, amount && token && toDecimal(amount, token.decimals), token && plainText(token.symbol), hash];
}

export function ownCsv(parts: Parts): Format {
  return {
    header: csvLine(COLUMNS),
    write(record, seq) {
      const transfer = present(record, parts.clock.now());
      const fee = bridgeFee(transfer);
      const cells = [
        utcTime(startedAt(record)),
        record.kind,
        transfer.state,
        record.protocol,
        ...legCells(parts, transfer.source),
        ...legCells(parts, transfer.destination),
        fee?.amount,
        fee?.symbol,
        record.valueUsd,
        plainText(record.userNote ?? '', LONGEST_NOTE),
      ];
      return { text: csvLineWithJson(cells, portableJson(withTimeline(parts, record, seq))), outcome: 'whole' };
    },
  };
}

export function ownJson(parts: Parts): Format {
  return {
    header: '',
    write: (record, seq) => ({ text: `${portableJson(withTimeline(parts, record, seq))}\n`, outcome: 'whole' }),
  };
}
