import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { resolveNetwork } from '../../src/main/hosts/connection/network.ts';
import { dailyBackupOf, writeCopy } from '../../src/main/store/backups.ts';
import { openDatabase } from '../../src/main/store/database.ts';
import { Ledger } from '../../src/main/store/ledger.ts';
import { signingRecord } from '../support/records.ts';
import { button, region, test } from './app.ts';

test('a damaged history is recovered from the first screen', async ({ app, page }) => {
  const file = resolveNetwork('testnet', app.dataDir).databaseFile;
  const database = openDatabase(file);
  renameSync(writeCopy(database), dailyBackupOf(file));
  new Ledger(database, Date.now).add(signingRecord(), 'Sent');
  database.close();
  writeFileSync(file, readFileSync(file).fill(0, 0, 100));

  await app.open('--browser', '--offline', '--network', 'testnet');
  await expect(page.getByRole('heading', { name: /history is damaged/ })).toBeVisible();
  await expect(page.getByText(dailyBackupOf(file))).toBeVisible();
  await button(page, 'Recover').click();
  await expect(page.getByText('Records read from the old file: 1.')).toBeVisible();
  await button(page, 'Continue').click();
  await expect(region(page, 'Recent transfers')).toContainText('100 USDC');
});
