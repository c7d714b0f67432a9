import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { openDatabase } from '../../src/main/store/database.ts';
import { Ledger } from '../../src/main/store/ledger.ts';
import { advance } from '../../src/shared/transfer/advance.ts';
import { newRecord, type TransferRecord } from '../../src/shared/transfer/record.ts';
import { minedChange, paidChange, reportedChange, signingRecord } from '../support/records.ts';
import { button, closeDialog, details, dialog, engine, goTo, test } from './app.ts';
import { audit } from './audit.ts';

const [ME, OTHER] = [`0x${'a1'.repeat(20)}`, `0x${'b2'.repeat(20)}`];
const USDC = { symbol: 'USDC', address: `0x${'c3'.repeat(20)}`, decimals: 6 };
const ETH = { symbol: 'ETH', address: null, decimals: 18 };
const hashOf = (number: number) => `0x${number.toString(16).padStart(2, '0').repeat(32)}`;
const noonOf = (day: number) => new Date(2026, 2, day, 12).getTime();

/** On the nth of March, n hundred USDC arrived. */
function arrived(day: number, changes: Partial<TransferRecord> = {}): TransferRecord {
  const { token = USDC, amount = `${day}00000000` } = changes;
  const sent = signingRecord({
    id: `day-${day}`,
    createdAt: noonOf(day),
    hash: hashOf(day),
    sender: ME,
    recipient: ME,
    token,
    amount,
    expected: token && { token, amount, minAmount: amount },
    valueUsd: `${day}00.25`,
    registration: null,
    ...changes,
  });
  const paid = paidChange('final', { hash: hashOf(100 + day), token, amount });
  return advance(advance(sent, minedChange('success', 'final'), 0), paid, 0);
}

const CLAIM_PAGE = 'https://bridge.example/claim';

/** It left on the nth of March, and has not arrived. */
function underWay(day: number, report: ReturnType<typeof reportedChange>): TransferRecord {
  const known = { id: `day-${day}`, createdAt: noonOf(day), hash: hashOf(day), sender: ME, token: USDC };
  const sent = signingRecord({ ...known, protocol: 'arbitrum', registration: null });
  return advance(advance(sent, minedChange('success', 'final'), 0), report, 0);
}

/** Stores a history under a profile whose servers do not exist. */
function storeHistory(dataDir: string, more: TransferRecord[] = []): string {
  const plain = newRecord({ id: 'plain', chain: '1', hash: hashOf(99), createdAt: noonOf(20), imported: true });
  const pool = { id: hashOf(98), name: 'USDC-USDC', type: 'bridge', operation: 'add' } as const;
  const records = [
    ...Array.from({ length: 12 }, (_, index) => arrived(index + 1)),
    arrived(13, { token: ETH, amount: '500000000000000000', sender: OTHER, toChain: '42161', userNote: 'For Ada' }),
    arrived(14, { protocol: 'cctp' }),
    arrived(15, { protocol: 'lifi' }),
    arrived(16, { kind: 'pool', protocol: 'pools', pool }),
    ...more,
    advance(plain, minedChange('success', 'final'), 0),
  ];
  mkdirSync(join(dataDir, 'networks', 'custom'), { recursive: true });
  const database = openDatabase(join(dataDir, 'networks', 'custom', 'stored.sqlite'));
  const ledger = new Ledger(database, Date.now);
  ledger.together(() => records.map((record) => ledger.add(record, 'Sent')));
  database.close();
  const profile = join(dataDir, 'stored.json');
  const chains = ['1', '10', '42161'].map((id) => ({ id, rpc: ['http://127.0.0.1:1'] }));
  writeFileSync(profile, JSON.stringify({ name: 'stored', bridgeApi: 'http://127.0.0.1:1', chains }));
  return profile;
}

const rowsOf = (page: Page) => page.locator('tbody tr');
const tab = (page: Page, name: string) => page.getByRole('tab', { name });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });

async function sortAndPage(page: Page): Promise<void> {
  const rows = rowsOf(page);
  await expect(page.getByText('1–10 of 13')).toBeVisible();
  await expect(rows.first()).toHaveText(/For Ada.*Ethereum.*Arbitrum.*0\.5 ETH\$1,300\.25/);
  await button(page, 'Next page').click();
  await expect(rows).toHaveText([/300 USDC/, /200 USDC/, /100 USDC/]);
  await expect(button(page, 'Next page')).toBeDisabled();
  await button(page, 'Sent').click();
  await expect(page.getByText('1–10 of 13')).toBeVisible();
  await expect(rows.first()).toContainText('1,200 USDC');
  await button(page, 'Sent').click();
  await expect(rows.first()).toContainText('0.5 ETH');
  await page.setViewportSize({ width: 420, height: 900 });
  await field(page, 'Order').selectOption('amount');
  await expect(rows.first()).toContainText('1,200 USDC');
  await expect(rows.first().getByText('Mar 12, 2026', { exact: true })).toBeVisible();
  await button(page, /^Descending/).click();
  await expect(rows.first()).toContainText('0.5 ETH');
}

async function filter(page: Page): Promise<void> {
  const rows = rowsOf(page);
  await page.getByRole('switch').check();
  await expect(page.getByText('1–10 of 14')).toBeVisible();
  await page.getByRole('switch').uncheck();
  for (const [name, value] of [
    ['Account', OTHER],
    ['Chain', '42161'],
  ] as const) {
    await field(page, name).selectOption(value);
    await expect(rows).toHaveText([/0\.5 ETH/]);
    await button(page, 'Clear filters').click();
  }
  await field(page, 'Since').fill('2026-03-04');
  await field(page, 'Until').fill('2026-03-05');
  await expect(rows).toHaveText([/400 USDC/, /500 USDC/]);
  await button(page, 'Clear filters').click();
}

async function searchTabs(page: Page): Promise<void> {
  const rows = rowsOf(page);
  await page.getByRole('searchbox').fill(hashOf(14));
  await button(page, 'See the rows in Third-Party TX').click();
  await expect(rows).toHaveText([/Circle CCTP/]);
  await tab(page, 'Pools Liquidity').click();
  await expect(page.getByRole('searchbox')).toBeEmpty();
  await expect(rows).toHaveText([/Add.*1,600 USDC/]);
  await tab(page, 'Third-Party TX').click();
  await field(page, 'Protocol').selectOption({ label: 'LI.FI' });
  await expect(rows).toHaveText([/1,500 USDC/]);
  await tab(page, 'Swapping').click();
}

async function writeNote(page: Page): Promise<void> {
  await page.getByRole('searchbox').fill(hashOf(7));
  await button(page, 'Search').click();
  await expect(rowsOf(page)).toHaveCount(1);
  await rowsOf(page).click();
  await expect(details(page)).toContainText('Value when sent$700.25');
  await button(details(page), 'Add a note').click();
  await details(page).getByLabel('Note').fill('March <b>rent</b>');
  await button(details(page), 'Save note').click();
  await expect(button(details(page), 'Edit note')).toBeFocused();
  await closeDialog(page);
  await expect(rowsOf(page)).toContainText('March <b>rent</b>');
  await page.getByRole('searchbox').fill('RENT');
  await expect(rowsOf(page)).toHaveText([/700 USDC/]);
}

async function exportAs(page: Page, scope: string): Promise<string> {
  const exporting = dialog(page, 'Export history');
  await exporting.getByRole('radio', { name: scope }).check();
  const download = page.waitForEvent('download');
  await button(exporting, 'Export').click();
  return readFileSync(await (await download).path(), 'utf8');
}

test('with every server stopped, a stored history is sorted, filtered, searched, opened and exported', async ({
  page,
  app,
}) => {
  const hosts = new Set<string>();
  page.on('request', (request) => request.url().startsWith('http') && hosts.add(new URL(request.url()).host));
  const claimable = underWay(17, reportedChange('claimable', { claimUrl: CLAIM_PAGE }));
  const profile = storeHistory(app.dataDir, [claimable, underWay(18, reportedChange('underway'))]);
  await app.open('--browser', '--offline', '--network', profile);
  await goTo(page, 'History');
  await test.step('sorting and paging', () => sortAndPage(page));
  await audit(page, 'History');
  await test.step('filters', () => filter(page));
  await test.step('tabs', () => searchTabs(page));
  await test.step('details and a note', () => writeNote(page));

  await button(page, 'Export').click();
  const hashesIn = (csv: string) => [1, 7, 14, 16].filter((day) => csv.includes(hashOf(day)));
  const filtered = await exportAs(page, 'This list');
  expect(hashesIn(filtered)).toEqual([7]);
  expect(filtered).toContain('March <b>rent</b>');
  expect(hashesIn(await exportAs(page, 'Whole history'))).toEqual([1, 7, 14, 16]);
  await closeDialog(page);

  await test.step('a narrow Activity shows what is stuck, and where to claim', async () => {
    await page.setViewportSize({ width: 420, height: 900 });
    await goTo(page, 'Activity');
    await expect(page.getByRole('link', { name: 'Claim at bridge.example' })).toHaveAttribute('href', CLAIM_PAGE);
    await expect(page.getByText('Stuck ·')).toBeVisible();
  });
  expect([...hosts]).toEqual([new URL(page.url()).host]);
});

test('when the operator is down, the stored rows show, with the reason why they may be out of date', async ({
  page,
  app,
}) => {
  await app.open('serve', '--network', storeHistory(app.dataDir));
  await goTo(page, 'History');
  await engine(page, 'wallet.watch', { address: ME });
  await expect(page.getByRole('tabpanel')).toContainText(/These rows may be out of date.*operator is down/);
  await expect(rowsOf(page)).toHaveCount(10);
});
