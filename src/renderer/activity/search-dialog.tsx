import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAccount } from '../engine/accounts.ts';
import { useAppInfo } from '../engine/app-info.ts';
import { queryClient, useAction, useEngine } from '../engine/queries.ts';
import { ChainSelect } from '../transfer/filters.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { SearchStatus } from './search-status.tsx';

const PERIODS = [7, 30, 90, 365];

const readStatus = () => queryClient.invalidateQueries({ queryKey: ['search.status'] });

export function SearchDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const id = useId();
  const { chains } = useAppInfo();
  const account = useAccount(chains[0]?.id);
  const [typed, setTyped] = useState<string | null>(null);
  const [days, setDays] = useState('30');
  const [chain, setChain] = useState('');
  const status = useEngine('search.status', {});
  const start = useAction('search.start', readStatus);
  const cancel = useAction('search.cancel', readStatus);
  const search = status.data?.search;
  const running = search?.state === 'running';
  const address = typed ?? account ?? '';
  const footer = (
    <div className="flex justify-end gap-2">
      {running ? (
        <Button busy={cancel.isPending} onClick={() => cancel.mutate({})}>
          {t('search.stop')}
        </Button>
      ) : (
        <Button onClick={onClose}>{t(search ? 'common.done' : 'common.cancel')}</Button>
      )}
      <Button type="submit" form={id} look="primary" disabled={!address} busy={running || start.isPending}>
        {t('search.start')}
      </Button>
    </div>
  );
  return (
    <Dialog title={t('search.title')} width="wide" persistent onClose={onClose} footer={footer}>
      <p className="text-[13px] leading-5 text-muted">{t('search.intro')}</p>
      <form
        id={id}
        className="grid grid-cols-2 gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate({ address, days: Number(days), ...(chain && { chain }) });
        }}
      >
        <label className="col-span-2 space-y-1.5 text-[13px]">
          <span className="block font-medium">{t('search.address')}</span>
          <input
            data-autofocus
            value={address}
            onChange={(event) => setTyped(event.target.value.replace(/\s/g, ''))}
            maxLength={300}
            spellCheck={false}
            autoComplete="off"
            className="field w-full text-[13px]"
          />
        </label>
        <Select
          label={t('search.period')}
          value={days}
          options={PERIODS.map((count) => ({ value: `${count}`, label: t('search.days', { count }) }))}
          onChange={setDays}
        />
        <ChainSelect label={t('paste.chain')} value={chain} none={t('paste.anyChain')} onChange={setChain} />
      </form>
      <ErrorNotice error={start.error ?? cancel.error ?? status.error} />
      <div aria-live="polite" className="space-y-2 empty:hidden">
        {search && <SearchStatus search={search} />}
      </div>
    </Dialog>
  );
}
