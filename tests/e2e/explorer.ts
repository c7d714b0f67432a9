import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { expect, type Page } from '@playwright/test';
import { selfSigned } from '../unit/proxy/certificate.ts';
import { details, engine } from './app.ts';

/** A block explorer on loopback. Only https links leave the app, so the browser has to ignore its certificate. */
export async function startExplorer() {
  const visits: IncomingMessage[] = [];
  const server = createServer(selfSigned('127.0.0.1'), (request, response) => {
    visits.push(request);
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Explorer</h1>');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
    /** Follows a link of the open details. Cookies are shared among ports, so the app's may hold only the theme. */
    async expectToLearnNothing(page: Page) {
      await engine(page, 'preferences.set', { theme: 'dark' });
      await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
      const link = details(page)
        .getByRole('link', { name: /explorer/i })
        .first();
      const [tab] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
      await expect(tab.getByRole('heading')).toHaveText('Explorer');
      expect(await tab.evaluate(() => [document.referrer, window.opener])).toEqual(['', null]);
      expect(await page.context().cookies()).toMatchObject([{ name: 'causewayTheme', value: 'dark' }]);
      expect(visits[0]?.headers).not.toHaveProperty('referer');
      const secret = new URL(page.url()).pathname.slice(1, -1);
      expect(JSON.stringify(visits.map(({ url, headers }) => [url, headers]))).not.toContain(secret);
      await tab.close();
      await engine(page, 'preferences.set', { theme: 'system' });
    },
  };
}
