import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { formatCount } from '../ui/numbers.ts';
import { activity, paste, search } from './activity.ts';
import { approvals } from './approvals.ts';
import { backup, recovery } from './backup.ts';
import { bridge } from './bridge.ts';
import { chart } from './chart.ts';
import { closing } from './closing.ts';
import { common, transfer } from './common.ts';
import { contacts } from './contacts.ts';
import { deposit } from './deposit.ts';
import { desktop } from './desktop.ts';
import { details } from './details.ts';
import { exporting } from './exporting.ts';
import { form } from './form.ts';
import { history } from './history.ts';
import { importing } from './importing.ts';
import { networks } from './networks.ts';
import { overview } from './overview.ts';
import { pools } from './pools.ts';
import { proxy } from './proxy.ts';
import { review } from './review.ts';
import { routes } from './routes.ts';
import { settings } from './settings.ts';
import { account, shell } from './shell.ts';
import { swap } from './swap.ts';
import { wallet } from './wallet.ts';

const english = {
  translation: {
    account,
    activity,
    approvals,
    bridge,
    chart,
    closing,
    common,
    contacts,
    deposit,
    details,
    backup,
    desktop,
    exporting,
    importing,
    overview,
    proxy,
    form,
    history,
    networks,
    paste,
    pools,
    recovery,
    review,
    routes,
    search,
    settings,
    shell,
    swap,
    transfer,
    wallet,
  },
};

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: typeof english;
  }
}

void i18next.use(initReactI18next).init({
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: english },
  initAsync: false,
  // React escapes what it draws.
  interpolation: { escapeValue: false },
});

i18next.services.formatter?.add('number', (count: number) => formatCount(count));
