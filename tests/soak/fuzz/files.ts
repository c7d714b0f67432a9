import * as fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import type { Engine } from '../../../src/main/engine.ts';
import { portableJson } from '../../../src/main/history/portable/portable.ts';
import { openSettings } from '../../../src/main/store/settings.ts';
import { methods } from '../../../src/shared/api/contract.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../../src/shared/api/export.ts';
import { IMPORT_CHUNK_BYTES, type ImportResult } from '../../../src/shared/api/import.ts';
import { descriptionOf } from '../../../src/shared/transfer/record.ts';
import { engineOn, temporaryFolder } from '../../support/rig.ts';
import { arrived, ME, payoutOf, reportOf, SENT_AT, USDC, withTimeline } from '../../unit/export/stored.ts';
import { csv, EXPLORER_FILES, importInto, PROFILE } from '../../unit/import/samples.ts';
import { bytesEdit, type Edit, jsonEdit, LONG, mutated, some, textEdit } from './mutations.ts';
import { fuzz, type Outcome, refusal, refusalBy } from './run.ts';

/** Each input has its own number in place of this one, so that its rows are new to the history. */
const MARK = 77_777_777;
let inputs = 0;

function numbered(file: string | Buffer): Buffer {
  inputs += 1;
  return Buffer.from(
    Buffer.from(file)
      .toString('latin1')
      .replaceAll(`${MARK}`, `${10_000_000 + inputs}`),
    'latin1',
  );
}

const ROUTER_TERMS = { call: 'burn', contract: ME, minter: null, logIndex: 1 };
const JOURNAL = { sender: ME, target: ME, data: '0x12', value: '0', lowestNonce: 1, head: 2 };
const DEPOSIT = { order: 'order', address: ME, memo: '7', deadline: SENT_AT, lapsed: false };
const RECORDS = [
  { payout: payoutOf(MARK, { time: SENT_AT }), valueUsd: '100.01', userNote: 'Rent', journal: JOURNAL },
  {
    payout: null,
    terms: ROUTER_TERMS,
    report: reportOf({ phase: 'claimable', notBefore: SENT_AT, claimUrl: 'https://superbridge.app/' }),
  },
  { payout: null, protocol: 'exchange', deposit: DEPOSIT, report: reportOf({ phase: 'refunded', payoutAmount: '5' }) },
  { payout: null, protocol: 'lifi', beneath: descriptionOf(arrived(0, { protocol: 'across' })) },
].map((changes) => portableJson(withTimeline(arrived(MARK, changes))));

const HASH = `0x${'ab'.repeat(28)}${MARK}`;
const ownCsv = (json: string) =>
  csv([
    ['State', 'Causeway Record'],
    ['arrived', json],
  ]);
const onText = (edit: Edit<string>) => (file: Buffer) => Buffer.from(edit(file.toString()));
const fileEdit = fc.oneof(textEdit.map(onText), bytesEdit);
const damaged = (files: (string | Buffer)[]) =>
  mutated<Buffer>(
    files.map((file) => Buffer.from(file)),
    fileEdit,
  );

/** Each input would otherwise wait for the disk. */
function engineInMemory(): Engine {
  const folder = temporaryFolder();
  const settings = openSettings(folder, () => ({ store: {} }));
  const engine = engineOn(PROFILE, folder, { offline: true, databaseFile: ':memory:', settings });
  onTestFinished(() => engine.close());
  return engine;
}

function outcomeOf({ added, known, skipped }: Pick<ImportResult, 'added' | 'known' | 'skipped'>): Outcome {
  for (const { reason } of skipped) refusal(reason);
  return added + known > 0 && skipped.length === 0 ? 'accepted' : 'refused';
}

async function exported(engine: Engine, format: ExportFormat): Promise<string> {
  const { id } = await engine.call('export.start', { format });
  let part = { text: '', done: false };
  let file = '';
  while (!part.done) {
    part = await engine.call('export.next', { id });
    file += part.text;
  }
  return file;
}

/** Whatever went in can be shown and exported, and comes back from its export. */
async function expectSoundHistory(engine: Engine): Promise<void> {
  const { total } = await engine.call('transfers.total', { includeUnrecognised: true });
  const page = await engine.call('transfers.list', { limit: 1000, includeUnrecognised: true });
  expect(methods['transfers.list'].output.parse(page).transfers).toHaveLength(Math.min(total, 1000));
  for (const method of ['transfers.inFlight', 'contacts.list', 'preferences.get'] as const)
    methods[method].output.parse(await engine.call(method, {}));
  for (const format of EXPORT_FORMATS) {
    const file = await exported(engine, format);
    if (format !== 'json') continue;
    const again = await importInto(engineInMemory(), file);
    expect(again.skipped).toEqual([]);
    expect(again.added).toBe(file.split('\n').length - 1);
  }
}

async function imports(parser: string, files: fc.Arbitrary<string | Buffer>, runs: number, examples: string[] = []) {
  const engine = engineInMemory();
  await fuzz(parser, files, { runs, examples }, async (file) => {
    // Chunks of an odd size cut lines and characters apart.
    const size = file.length < LONG ? 701 : IMPORT_CHUNK_BYTES;
    return importInto(engine, numbered(file), '1', size).then(outcomeOf, (error: unknown) =>
      refusalBy(error, 'invalidFile', 'selectChainId'),
    );
  });
  await expectSoundHistory(engine);
}

export function ownRecords(runs: number) {
  const changed = mutated(RECORDS, jsonEdit);
  const [record = ''] = RECORDS;
  const files = damaged([record, ownCsv(record), JSON.stringify([JSON.parse(record)], null, 2)]);
  return imports('own records', fc.oneof(changed, changed, changed.map(ownCsv), files), runs);
}

export function lists(runs: number) {
  const [header = [], [, ...row] = []] = EXPLORER_FILES.tokens;
  const table = csv([header, [HASH, ...row]]);
  const list = `# Mine\n1. ${HASH}\n- https://bscscan.com/tx/${HASH} # rent\n`;
  const files = damaged([
    table,
    Buffer.from(`\ufeff${table}`, 'utf16le'),
    `Txhash;DateTime\n${HASH};2025-01-05 10:00`,
    list,
  ]);
  const examples = [
    `[${' '.repeat(LONG)}x`,
    `${HASH}\n${'privkey1'.repeat(LONG / 4)}!`,
    `${HASH}${' x'.repeat(LONG / 10)}`,
  ];
  return imports("explorers' files and lists", files, runs, examples);
}

const BACKUP = [
  { causewayBackup: 1, preferences: { theme: 'dark', slippageBps: 10 } },
  {
    network: 'test',
    preferences: { starredChains: ['1'], starredTokens: { 1: [USDC.address] } },
    endpoints: { 56: ['http://127.0.0.1:1'] },
  },
  { list: 'contacts', items: [{ address: `0x${'c'.repeat(32)}${MARK}`, name: 'Savings', family: 'evm' }] },
  { list: 'tokens/imported/1', items: [{ ...USDC, address: `0x${'d'.repeat(32)}${MARK}` }] },
  { transfer: JSON.parse(RECORDS[0] ?? '') as unknown },
  { end: true },
].map((line) => JSON.stringify(line));

export async function backups(runs: number) {
  const engine = engineInMemory();
  async function restore(bytes: Buffer) {
    const { id } = await engine.call('restore.begin', {});
    for (let at = 0; at < bytes.length; at += IMPORT_CHUNK_BYTES)
      await engine.call('restore.write', { id, data: bytes.toString('base64', at, at + IMPORT_CHUNK_BYTES) });
    return engine.call('restore.end', { id });
  }
  expect(await restore(numbered(BACKUP.join('\n')))).toMatchObject({ added: 1, items: 7, skipped: [] });
  const withLineChanged = fc
    .tuple(fc.nat(BACKUP.length - 1), some(jsonEdit))
    .map(([at, edit]) => BACKUP.with(at, edit(BACKUP[at] ?? '')).join('\n'));
  await fuzz('backups', fc.oneof(withLineChanged, damaged([BACKUP.join('\n')])), { runs }, (file) =>
    restore(numbered(file)).then(outcomeOf, (error: unknown) => refusalBy(error, 'invalidFile')),
  );
  await expectSoundHistory(engine);
}
