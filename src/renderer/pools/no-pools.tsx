import { Droplets, FlaskConical, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAppInfo } from '../engine/app-info.ts';
import { useSwitchNetwork } from '../shell/replace-engine.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { EmptyState } from '../ui/states.tsx';
import { OperatorDialog } from './operator-dialog.tsx';

export function NoPools() {
  const { t } = useTranslation();
  const { network, offline } = useAppInfo();
  const [adding, setAdding] = useState(false);
  const switching = useSwitchNetwork();
  const actions = (
    <>
      <Button icon={Plus} onClick={() => setAdding(true)}>
        {t('pools.none.add')}
      </Button>
      <Button
        look="primary"
        icon={FlaskConical}
        busy={switching.isPending}
        onClick={() => switching.mutate({ network: 'practice' })}
      >
        {t('pools.none.practice')}
      </Button>
    </>
  );
  const reason = offline ? 'offline' : network.hasOperator ? 'noContracts' : 'noOperator';
  return (
    <Page title={t('pools.title')} summary={t('pools.summary')}>
      <ErrorNotice error={switching.error} />
      <div className="card py-6">
        <EmptyState
          icon={Droplets}
          title={t(offline ? 'pools.none.unseen' : 'pools.none.title')}
          actions={!offline && actions}
        >
          {t(`pools.none.${reason}`)}
        </EmptyState>
      </div>
      {adding && <OperatorDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
